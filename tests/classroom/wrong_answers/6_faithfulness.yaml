# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: the three best sentences, each on its own
  edit:
    wanted -= set(tokenize(sentences[best])): sentences = [s * (i != best) for i, s in enumerate(sentences)]
  hint: Cross off
  lost: 3
- question: q1
  mistake: in the order chosen
  edit:
    sorted(chosen): chosen
  hint: increasing order
  lost: 1
- question: q1
  mistake: never stops early
  edit:
    not any(gains): not gains
  hint: Stop when no sentence
  lost: 3
- question: q1
  mistake: the last in a tie
  edit:
    gains.index(max(gains)): max(zip(gains, range(len(gains))))[1]
  hint: earliest
  lost: 2
- question: q1
  mistake: counts repeats
  edit:
    len(wanted & set(tokenize(sentence))): sum(w in wanted for w in tokenize(sentence))
  hint: counts once
  lost: 2
- question: q1
  mistake: the sentences
  edit:
    sorted(chosen): '[sentences[i] for i in sorted(chosen)]'
  hint: not the sentences
  lost: 4
- question: q2
  mistake: the whole source
  edit:
    evidence(claim, sentences): range(len(sentences))
  hint: only the evidence
  lost: 1
- question: q2
  mistake: counts repeats
  edit:
    set(tokenize(claim)): tokenize(claim)
  hint: two distinct words
  lost: 1
- question: q2
  mistake: over the evidence's words
  edit:
    len(words) if words: len(found) if found
  hint: Divide by the claim's
  lost: 1
- question: q2
  mistake: divides by zero
  edit:
    ' if words else 0.0': ''
  hint: ZeroDivisionError
  lost: 1
- question: q3
  mistake: digits only
  edit:
    r"\d+(?:[.,]\d+)*": r"\d+"
  hint: '2.9'
  lost: 2
- question: q3
  mistake: substrings
  edit:
    not in known]: not in " ".join(known)]
  hint: only a part of 2019
  lost: 1
- question: q3
  mistake: keeps the full stop
  edit:
    r"\d+(?:[.,]\d+)*": r"\d[\d.,]*"
  hint: full stop
  lost: 1
- question: q3
  mistake: returns them without commas
  edit:
    '[n for n in': '[n.replace(",", "") for n in'
  hint: with its comma
  lost: 1
- question: q4
  mistake: either has a negation
  edit:
    ours != theirs: ours or theirs
  hint: both have a negation
  lost: 1
- question: q4
  mistake: the first of three sentences
  edit:
    sentences, 1)[0]: sentences)[0]
  hint: the best sentence is the second
  lost: 1
- question: q4
  mistake: at the threshold
  edit:
    < threshold: <= threshold
  hint: not below
  lost: 1
- question: q4
  mistake: substrings
  edit:
    bool(NEGATIONS & set(tokenize(text))): any(n in text for n in NEGATIONS)
  hint: '''north'''
  lost: 1
- question: q5
  mistake: an invented number
  edit:
    $9 million: $7 million
  hint: Borrow a number
  lost: 1
- question: q5
  mistake: a true number
  edit:
    $9 million: $2.5 million
  hint: it needs one
  lost: 1
- question: q5
  mistake: a negation
  edit:
    county paid for: county never paid for
  hint: no word from NEGATIONS
  lost: 2
- question: q6
  mistake: side by side
  edit:
    '[(good, bad) for good in faithful_scores for bad in unfaithful_scores]': zip(faithful_scores, unfaithful_scores)
  hint: every unfaithful one
  lost: 3
- question: q6
  mistake: ties lose
  edit:
    ' + (good == bad) / 2': ''
  hint: a tie counts as half
  lost: 1
- question: q6
  mistake: backwards
  edit:
    good > bad: good < bad
  hint: unfaithful claim scores higher
  lost: 3
- question: q7
  mistake: over all claims
  edit:
    len(flags): len(verdicts)
  hint: not by all
  lost: 2
- question: q7
  mistake: counts unfaithful claims
  edit:
    is_faithful != (given == "supported"): not is_faithful
  hint: wrong when the claim is faithful
  lost: 2
- question: q8
  mistake: backwards
  edit:
    auc_foreign = auc(: auc_foreign = 1 - auc(
  hint: faithful scores go first
  lost: 1
