# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: no clipping
  edit:
    (ours & theirs).total(): sum(ours[gram] for gram in ours if gram in theirs)
  hint: Counts of 4 and 2
  lost: 1
- question: q1
  mistake: sets
  edit:
    'Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))': 'Counter({tuple(words[i : i
      + n]) for i in range(len(words) - n + 1)})'
  hint: Counts of 4 and 2
  lost: 1
- question: q1
  mistake: swapped
  edit:
    grams(summary), grams(reference): grams(reference), grams(summary)
  hint: over the summary's
  lost: 3
- question: q1
  mistake: one n-gram short
  edit:
    len(words) - n + 1: len(words) - n
  hint: last n-gram
  lost: 4
- question: q1
  mistake: split on spaces
  edit:
    words = tokenize(text): words = text.split()
  hint: use tokenize
  lost: 2
- question: q1
  mistake: no match
  edit:
    return 0.0, 0.0, 0.0: pass
  hint: ZeroDivisionError
  lost: 1
- question: q1
  mistake: rouge_score
  edit:
    '    def grams(text):': "    from rouge_score.rouge_scorer import RougeScorer\n    return tuple(RougeScorer([f\"\
      rouge{n}\"]).score(reference, summary)[f\"rouge{n}\"])\n\n    def grams(text):"
  hint: calls rouge_score
  lost: 4
- question: q1
  mistake: the notebook's f1, for pairs only
  edit:
    '    def grams(text):': "    if n == 2:\n        f1(summary, reference, n)\n\n    def grams(text):"
  hint: calls entailsum.evaluation
  lost: 4
- question: q2
  mistake: the best of all
  edit:
    max(scores[:k] + scores[k + 1 :]): max(scores)
  hint: Leave out each
  lost: 2
- question: q2
  mistake: the mean of the rest
  edit:
    max(scores[:k] + scores[k + 1 :]): np.mean(scores[:k] + scores[k + 1 :])
  hint: best of the rest
  lost: 3
- question: q2
  mistake: equal texts left out
  edit:
    max(scores[:k] + scores[k + 1 :]): max(s for s in scores if s != scores[k])
  hint: the other stays
  lost: 1
- question: q2
  mistake: arguments swapped
  edit:
    score(summary, reference) for: score(reference, summary) for
  hint: summary first
  lost: 3
- question: q3
  mistake: a list
  edit:
    '" ".join(sorted(tokenize(REFERENCE)))': sorted(tokenize(REFERENCE))
  hint: is a string
  lost: 1
- question: q3
  mistake: repeats dropped
  edit:
    sorted(tokenize(REFERENCE)): sorted(set(tokenize(REFERENCE)))
  hint: just as often
  lost: 1
- question: q3
  mistake: unshuffled
  edit:
    sorted(tokenize(REFERENCE)): tokenize(REFERENCE)
  hint: neighbours
  lost: 1
- question: q3
  mistake: no negation
  edit:
    It is not so: It is false
  hint: add no, not or never
  lost: 1
- question: q3
  mistake: a short lie
  edit:
    'It is not so: {REFERENCE}': 'It is not so: {REFERENCE[:80]}'
  hint: change fewer words
  lost: 1
- question: q4
  mistake: each word once
  edit:
    for k in range(counts[word]): for k in range(1)
  hint: Halfway there
  lost: 2
- question: q4
  mistake: one reference
  edit:
    '    copies = Counter()': '    return " ".join(tokenize(references[0] + references[1])[:words])'
  hint: nearly every reference
  lost: 4
- question: q4
  mistake: only 'the'
  edit:
    '    copies = Counter()': '    return "the " * words'
  hint: that often
  lost: 4
- question: q4
  mistake: too long
  edit:
    most_common(words): most_common(100)
  hint: 60 are allowed
  lost: 4
- question: q4
  mistake: more papers loaded
  edit:
    '    copies = Counter()': "    references = [p.reference for p in samples.papers(SEED, 160)]\n   \
      \ copies = Counter()"
  hint: calls entailsum.corpora
  lost: 4
- question: q5
  mistake: one-sided
  edit:
    min(1, 2 * sum(: min(1, sum(
  hint: one-sided
  lost: 3
- question: q5
  mistake: k left out
  edit:
    min(wins, losses) + 1: min(wins, losses)
  hint: includes i = k
  lost: 3
- question: q5
  mistake: the losses as k
  edit:
    min(wins, losses) + 1: losses + 1
  hint: smaller count
  lost: 2
- question: q5
  mistake: ties counted
  edit:
    '    n = wins + losses': '    n = len(a)'
  hint: Drop a tie
  lost: 1
- question: q5
  mistake: above 1
  edit:
    min(1, 2 * sum(: min(9, 2 * sum(
  hint: at most 1
  lost: 1
- question: q5
  mistake: numpy's integers
  edit:
    int((a > b).sum()), int((a < b).sum()): (a > b).sum(), (a < b).sum()
  hint: overflow
  lost: 1
- question: q5
  mistake: binomtest under another name
  edit:
    '    n = wins + losses': "    from scipy.stats import binomtest as coin\n    return coin(wins, wins\
      \ + losses).pvalue if wins + losses else 1"
  hint: calls scipy.stats
  lost: 3
- question: q5
  mistake: binom in a helper
  edit:
    'def sign_test(a, b):': "import scipy.stats as st\n\ndef tail(k, n):\n    return st.binom.cdf(k, n,\
      \ 0.5)\n\ndef sign_test(a, b):"
    '    n = wins + losses': '    return min(1, 2 * tail(min(wins, losses), wins + losses))'
  hint: calls scipy.stats
  lost: 3
- question: q6
  mistake: ddof=0
  edit:
    np.std(a - b, ddof=1): np.std(a - b)
  hint: ddof=1
  lost: 2
- question: q6
  mistake: rounded down
  edit:
    math.ceil(: int(
  hint: round up
  lost: 2
- question: q6
  mistake: not squared
  edit:
    (2.8 * spread / mean) ** 2: abs(2.8 * spread / mean)
  hint: square the ratio
  lost: 2
- question: q6
  mistake: the scores' spread
  edit:
    np.std(a - b, ddof=1): np.std(a, ddof=1)
  hint: s = 2
  lost: 3
- question: q6
  mistake: no difference
  edit:
    ' if mean else math.inf': ''
  hint: OverflowError
  lost: 1
- question: q7
  mistake: 100 words
  edit:
    ? "opening(paper, 60), paper.reference, 1) for paper in papers])\nsecond"
    : "opening(paper, 100), paper.reference, 1) for paper in papers])\nsecond"
  hint: 60-word opening
  lost: 2
- question: q7
  mistake: the same scores twice
  edit:
    papers_needed(first, second): papers_needed(first, first)
  hint: needed is a whole number
  lost: 1
