# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: the lesson's formula
  edit:
    math.log(1 + len(sentences) / n): math.log(len(sentences) / n)
  hint: Add 1 inside
  lost: 3
- question: q1
  mistake: base 2
  edit:
    math.log(1 + len(sentences) / n): math.log2(1 + len(sentences) / n)
  hint: natural logarithm
  lost: 3
- question: q1
  mistake: uses counted
  edit:
    set(tokenize(sentence)): tokenize(sentence)
  hint: not its uses
  lost: 1
- question: q1
  mistake: split on spaces
  edit:
    set(tokenize(sentence)): set(sentence.split())
  hint: tokenize's words
  lost: 1
- question: q1
  mistake: no return
  edit:
    'return {word: math': '{word: math'
  hint: without a return
  lost: 3
- question: q1
  mistake: the package's idf
  edit:
    holders = {}: "from entailsum.baselines import corpus_idf\n    corpus_idf(sentences)\n    holders\
      \ = {}"
  hint: calls entailsum.baselines.corpus_idf
  lost: 3
- question: q2
  mistake: divided by the text
  edit:
    total = sum(weights.get(word, rarest) for word in wanted): total = sum(weights.get(word, rarest) for
      word in held)
  hint: not of the text
  lost: 3
- question: q2
  mistake: words counted
  edit:
    wanted, held = set(: "weights, rarest = {}, 1\n    wanted, held = set("
  hint: do not count the words
  lost: 3
- question: q2
  mistake: a list of words
  edit:
    total = sum(weights.get(word, rarest) for word in wanted): total = sum(weights.get(word, rarest) for
      word in tokenize(hypothesis))
  hint: counts once
  lost: 2
- question: q2
  mistake: unknown words weigh 0
  edit:
    ? "    rarest = max(weights.values())\n"
    : "    rarest = 0\n"
  hint: '''snow'' weighs 5'
  lost: 1
- question: q2
  mistake: an empty hypothesis
  edit:
    ' if total else 0.0': ''
  hint: ZeroDivisionError
  lost: 1
- question: q3
  mistake: transposed
  edit:
    score(t, h) for h: score(h, t) for h
  hint: transposed
  lost: 2
- question: q3
  mistake: the diagonal kept
  edit:
    ? "    np.fill_diagonal(matrix, 0)\n"
    : ''
  hint: diagonal to 0
  lost: 1
- question: q3
  mistake: integers
  edit:
    dtype=float): dtype=int)
  hint: cannot hold a score
  lost: 3
- question: q3
  mistake: made symmetric
  edit:
    np.fill_diagonal(matrix, 0): matrix = np.triu(matrix, 1) + np.triu(matrix, 1).T
  hint: Score [j, i] too
  lost: 2
- question: q3
  mistake: texts compared
  edit:
    score(t, h) for h: score(t, h) * (t != h) for h
  hint: read the same
  lost: 1
- question: q4
  mistake: columns summed
  edit:
    matrix.sum(axis=1).max(): matrix.sum(axis=0).max()
  hint: not a column
  lost: 1
- question: q4
  mistake: the sentence, not its sum
  edit:
    matrix.sum(axis=1).max(): matrix.sum(axis=1).argmax()
  hint: largest row sum
  lost: 1
- question: q4
  mistake: the pair reversed
  edit:
    (matrix - matrix.T).argmax(): (matrix - matrix.T).argmin()
  hint: Give first
  lost: 1
- question: q4
  mistake: a flat index
  edit:
    np.unravel_index((matrix - matrix.T).argmax(), matrix.shape): (matrix - matrix.T).argmax()
  hint: a pair of sentence numbers
  lost: 1
- question: q5
  mistake: a negation
  edit:
    A rumour says that: It is not so that
  hint: without a negation
  lost: 1
- question: q5
  mistake: words moved
  edit:
    f"A rumour says that {FACT[0].lower()}{FACT[1:]}": '"Maybe " + " ".join(FACT.split()[::-1])'
  hint: in their order
  lost: 1
- question: q5
  mistake: a word changed
  edit:
    The cat chased the big dog: The cat bit the big dog
  hint: the same words
  lost: 1
- question: q5
  mistake: a word shared
  edit:
    close by twelve: close at twelve
  hint: both hold {'at'}
  lost: 1
- question: q5
  mistake: short sentences
  edit:
    Every shop shuts at noon: Shops shut
  hint: five words
  lost: 1
- question: q6
  mistake: matches weigh 1
  edit:
    + weights.get(a, rarest): + 1
  hint: weight, not 1
  lost: 3
- question: q6
  mistake: no weights
  edit:
    '    best = np.zeros': "    weights, rarest = {}, 1\n    best = np.zeros"
  hint: not the longest
  lost: 3
- question: q6
  mistake: a substring
  edit:
    max(best[i - 1, j], best[i, j - 1], matched): matched
    best[-1, -1]: best.max()
  hint: may have gaps
  lost: 4
- question: q6
  mistake: divided by the text
  edit:
    for w in wanted) if: for w in held) if
  hint: not of the text
  lost: 4
- question: q6
  mistake: divided by a set
  edit:
    for w in wanted) if: for w in set(wanted)) if
  hint: Both 'dogs' weigh
  lost: 5
- question: q7
  mistake: above, not at
  edit:
    np.array(scores) >= threshold: np.array(scores) > threshold
  hint: at the threshold is a yes
  lost: 3
- question: q7
  mistake: a count
  edit:
    return np.mean((np.array: return np.sum((np.array
  hint: a share
  lost: 3
- question: q7
  mistake: swapped
  edit:
    return best, accuracy(best): return accuracy(best), best
  hint: threshold first
  lost: 3
- question: q7
  mistake: unsorted
  edit:
    '[*sorted(scores), math.inf]': '[*scores, math.inf]'
  hint: equally accurate
  lost: 1
- question: q7
  mistake: no infinity
  edit:
    '[*sorted(scores), math.inf]': sorted(scores)
  hint: expected (inf, 1)
  lost: 1
