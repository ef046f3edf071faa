# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: no bounds
  edit:
    ', lowBound=0, upBound=1) for v': ) for v
  hint: the bounds 0 and 1
  lost: 3
- question: q1
  mistake: not solved
  edit:
    ? "    problem.solve(pulp.HiGHS(msg=False))\n"
    : ''
  hint: was .solve() called
  lost: 4
- question: q1
  mistake: equality
  edit:
    x[v] >= 1: x[v] == 1
  hint: use >=
  lost: 2
- question: q1
  mistake: at most 1
  edit:
    x[v] >= 1: x[v] <= 1
  hint: ask for at least 1
  lost: 4
- question: q1
  mistake: binary
  edit:
    lowBound=0, upBound=1) for v: cat="Binary") for v
  hint: be continuous
  lost: 4
- question: q1
  mistake: maximized
  edit:
    pulp.LpMinimize: pulp.LpMaximize
  hint: Do you minimize
  lost: 4
- question: q1
  mistake: no weights
  edit:
    graph.nodes[v]["weight"] * x[v]: x[v]
  hint: not the count
  lost: 2
- question: q1
  mistake: variables returned
  edit:
    'return {v: x[v].value() for v in graph}': return x
  hint: each .value()
  lost: 4
- question: q1
  mistake: lone vertices left out
  edit:
    x[v].value() for v in graph}: x[v].value() for v in graph if graph[v]}
  hint: every vertex a key
  lost: 1
- question: q1
  mistake: the lesson's program
  edit:
    'return {v: x[v].value() for v in graph}': 'return {v: int(v in ilp_cover(graph).vertices) for v in
      graph}'
  hint: calls entailsum.cover.ilp_cover
  lost: 4
- question: q2
  mistake: round()
  edit:
    share >= 0.5 - 1e-6: round(share)
  hint: exactly a half
  lost: 2
- question: q2
  mistake: no tolerance
  edit:
    share >= 0.5 - 1e-6: share >= 0.5
  hint: counts as a half
  lost: 1
- question: q2
  mistake: all but zeros
  edit:
    share >= 0.5 - 1e-6: share > 0
  hint: 0.49 does not
  lost: 2
- question: q2
  mistake: a dict
  edit:
    '{v for v, share in x.items() if share >= 0.5 - 1e-6}': '{v: share >= 0.5 - 1e-6 for v, share in x.items()}'
  hint: not a dict
  lost: 2
- question: q3
  mistake: lightest first
  edit:
    (-graph.nodes[v]["weight"], v): (graph.nodes[v]["weight"], v)
  hint: heaviest first
  lost: 1
- question: q3
  mistake: ties reversed
  edit:
    (-graph.nodes[v]["weight"], v): (-graph.nodes[v]["weight"], -v)
  hint: lower number goes
  lost: 1
- question: q3
  mistake: all at once
  edit:
    kept.issuperset: cover.issuperset
  hint: neighbours must stay
  lost: 3
- question: q3
  mistake: in place
  edit:
    kept = set(cover): kept = cover
  hint: Work on a copy
  lost: 1
- question: q4
  mistake: greedy
  edit:
    problem = pulp.LpProblem("capped", pulp.LpMaximize): "chosen, rest = set(), graph.copy()\n    while\
      \ fitting := [v for v in rest if lengths[v] <= cap]:\n        chosen.add(best := max(fitting, key=rest.degree))\n\
      \        rest.remove_node(best)\n        cap -= lengths[best]\n    return chosen"
  hint: Greed misses it
  lost: 3
- question: q4
  mistake: degrees summed
  edit:
    pulp.lpSum(hit.values()): pulp.lpSum(graph.degree[v] * take[v] for v in graph)
  hint: once for each end
  lost: 3
- question: q4
  mistake: minimized
  edit:
    '"capped", pulp.LpMaximize': '"capped", pulp.LpMinimize'
  hint: Do you maximize
  lost: 4
- question: q4
  mistake: sentences capped
  edit:
    lengths[v] * take[v]: take[v]
  hint: over the cap
  lost: 5
- question: q4
  mistake: under the cap
  edit:
    ? "<= cap\n"
    : "<= cap - 1\n"
  hint: exactly 10 words
  lost: 3
- question: q4
  mistake: not solved
  edit:
    ? "    problem.solve(pulp.HiGHS(msg=False, gapRel=0))\n    return {v for v in graph if take"
    : '    return {v for v in graph if take'
  hint: until .solve() has run
  lost: 5
- question: q5
  mistake: no weights
  edit:
    shares[v] * w for: shares[v] for
  hint: Is each x weighted
  lost: 1
- question: q5
  mistake: rounded
  edit:
    shares[v] * w for: (shares[v] > 0.4) * w for
  hint: Is x unrounded
  lost: 1
- question: q5
  mistake: edges counted twice
  edit:
    len(paper_graph.edges) - len(uncovered_edges(paper_graph, chosen)): sum(paper_graph.degree[v] for
      v in chosen)
  hint: 100 words can touch
  lost: 1
- question: q6
  mistake: equal leaves
  edit:
    '[1 / k for k in range(1, 13)]': '[1] * 12'
  hint: centre's price
  lost: 3
- question: q6
  mistake: a small star
  edit:
    '[1 / k for k in range(1, 13)]': '[0.5, 1] + [0.01] * 10'
  hint: The ratio is
  lost: 2
- question: q6
  mistake: a cycle
  edit:
    nx.complete_graph(12): nx.cycle_graph(11)
  hint: most whole vertices
  lost: 2
- question: q6
  mistake: no weights
  edit:
    weighted_graph([1] * 12, nx.complete_graph(12).edges): nx.complete_graph(12)
  hint: Give each a weight
  lost: 2
