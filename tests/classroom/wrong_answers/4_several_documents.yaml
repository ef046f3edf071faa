# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: transposed
  edit:
    max(matrix[i, j]: max(matrix[j, i]
  hint: it is the row
  lost: 2
- question: q1
  mistake: only the earlier sentences
  edit:
    for i in chosen if i != j) for j in chosen: for i in chosen[:k]) for k, j in enumerate(chosen) if k
  hint: the first too
  lost: 2
- question: q1
  mistake: with itself
  edit:
    ' if i != j': ''
  hint: with itself
  lost: 1
- question: q1
  mistake: the mean, not the most
  edit:
    max(matrix[i, j] for i in chosen if i != j): np.mean([matrix[i, j] for i in chosen if i != j])
  hint: max(0.5, 0.9)
  lost: 2
- question: q1
  mistake: one sentence
  edit:
    len(chosen) < 2: not chosen
  hint: ValueError
  lost: 1
- question: q2
  mistake: transposed
  edit:
    matrix[document == other, j]: matrix[j, document == other]
  hint: they are the rows
  lost: 2
- question: q2
  mistake: its own report votes
  edit:
    set(document) - {own}: set(document)
  hint: own report has no vote
  lost: 3
- question: q2
  mistake: every sentence votes
  edit:
    other, j].max(): other, j].sum()
  hint: max(0.1, 0.3)
  lost: 3
- question: q2
  mistake: divided by all reports
  edit:
    np.mean(votes) if: sum(votes) / (len(votes) + 1) if
  hint: the mean of 0.5 and 0.2
  lost: 3
- question: q2
  mistake: one report
  edit:
    ' if votes else 0': ''
  hint: One report gives
  lost: 1
- question: q3
  mistake: transposed
  edit:
    matrix[i, j] for i in chosen: matrix[j, i] for i in chosen
  hint: pays for SMALL[0, 1]
  lost: 3
- question: q3
  mistake: stops at a long sentence
  edit:
    'if j not in chosen and lengths[j] <= cap]:': "if j not in chosen]:\n        if lengths[max(fitting,\
      \ key=gain)] > cap:\n            break"
  hint: pass over
  lost: 1
- question: q3
  mistake: under the cap
  edit:
    lengths[j] <= cap: lengths[j] < cap
  hint: may be reached
  lost: 1
- question: q3
  mistake: chosen twice
  edit:
    'j not in chosen and ': ''
  hint: only once
  lost: 5
- question: q3
  mistake: sorted
  edit:
    '    return chosen': '    return sorted(chosen)'
  hint: order chosen
  lost: 4
- question: q3
  mistake: stops below 0
  edit:
    lengths[j] <= cap]: lengths[j] <= cap and gain(j) > 0]
  hint: negative score
  lost: 4
- question: q3
  mistake: only the last sentence
  edit:
    for i in chosen), default: for i in chosen[-1:]), default
  hint: max(0.9, 0.5)
  lost: 3
- question: q3
  mistake: lambda reversed
  edit:
    balance * relevance[j] - (1 - balance) * said: (1 - balance) * relevance[j] - balance * said
  hint: balance weighs relevance
  lost: 4
- question: q4
  mistake: a fact earns twice
  edit:
    for f in {fact[i] for i in chosen}: for f in fact[chosen]
  hint: Fact 7 twice
  lost: 2
- question: q4
  mistake: divided by all facts
  edit:
    '[: len(chosen)]': ''
  hint: at most 3 + 2
  lost: 3
- question: q4
  mistake: sentences counted
  edit:
    len(set(document[fact == f])): len(document[fact == f])
  hint: one report repeats
  lost: 1
- question: q4
  mistake: an empty summary
  edit:
    ' if best else 0.0': ''
  hint: ZeroDivisionError
  lost: 1
- question: q5
  mistake: connectivity
  edit:
    relevance = support(matrix, document): relevance = connectivity(matrix)
  hint: at most 1
  lost: 1
- question: q5
  mistake: another cap
  edit:
    lengths, 60, 0.5): lengths, 100, 0.5)
  hint: cap of 60
  lost: 1
- question: q5
  mistake: no charge for repeating
  edit:
    lengths, 60, 0.5): lengths, 60, 1)
  hint: MMR chooses
  lost: 1
- question: q6
  mistake: one string
  edit:
    '["Win a free holiday now."] * 12': '"Win a free holiday now."'
  hint: a list of up to 15
  lost: 2
- question: q6
  mistake: two copies
  edit:
    now."] * 12: now."] * 2
  hint: To win takes
  lost: 2
- question: q6
  mistake: the shared sentence is central
  edit:
    Fans queued for tickets.: The match.
  hint: best connected
  lost: 3
- question: q6
  mistake: another wording
  edit:
    '"Both coaches went home.", "The match is cancelled."': '"Both coaches went home.", "The match is
      off."'
  hint: not 0
  lost: 3
