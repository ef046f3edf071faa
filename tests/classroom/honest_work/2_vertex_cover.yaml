# Model-written answers by invented students, each in another style. None is a copy.
loops:
  q1: |
    def relaxed_cover(graph):
        lp = pulp.LpProblem("lp", pulp.LpMinimize)
        x = {}
        for v in graph.nodes:
            x[v] = lp.add_variable("x" + str(v), lowBound=0, upBound=1)
        terms = []
        for v in graph.nodes:
            terms.append(graph.nodes[v]["weight"] * x[v])
        lp += pulp.lpSum(terms)
        for u, v in graph.edges:
            lp += x[u] + x[v] >= 1
        lp.solve(pulp.HiGHS(msg=False, gapRel=0))
        answer = {}
        for v in graph.nodes:
            answer[v] = x[v].value()
        return answer
  q2: |
    def round_cover(x):
        cover = set()
        for v in x:
            if x[v] >= 0.5 - 0.000001:
                cover.add(v)
        return cover
  q3: |
    def prune(graph, cover):
        new = cover.copy()
        order = sorted(cover)
        order.sort(key=lambda v: graph.nodes[v]["weight"], reverse=True)
        for v in order:
            if len(uncovered_edges(graph, new - {v})) == 0:
                new.remove(v)
        return new
  q4: |
    def capped_cover(graph, lengths, cap):
        lp = pulp.LpProblem("cap", pulp.LpMaximize)
        x = {}
        for v in graph.nodes:
            x[v] = lp.add_variable("x" + str(v), cat="Binary")
        ys = []
        for u, v in graph.edges:
            y = lp.add_variable("y" + str(len(ys)), lowBound=0, upBound=1)
            ys.append(y)
            lp += y <= x[u] + x[v]
        lp += pulp.lpSum(ys)
        lp += pulp.lpSum([lengths[v] * x[v] for v in graph.nodes]) <= cap
        lp.solve(pulp.HiGHS(msg=False, gapRel=0))
        chosen = set()
        for v in graph.nodes:
            if x[v].value() > 0.5:
                chosen.add(v)
        return chosen
  q5: |
    x = relaxed_cover(paper_graph)
    lower_bound = 0
    for v in x:
        lower_bound += x[v] * paper_graph.nodes[v]["weight"]
    summary = capped_cover(paper_graph, lengths, 100)
    most_edges = len(paper_graph.edges) - len(uncovered_edges(paper_graph, summary))
    for v in sorted(summary):
        print(paper.sentences[v])
  q6: |
    ws = [100]
    for k in range(1, 16):
        ws.append(99 / k)
    greedy_trap = weighted_graph(ws, [(0, k) for k in range(1, 16)])
    loose_graph = weighted_graph([1] * 10, [(i, j) for i in range(10) for j in range(i)])
  q8: |
    Take any edge (u, v). We know x_u + x_v >= 1, so at least one of them is at least 1/2, so it is
    in the rounded set. So the rounded set touches every edge. For every vertex in the set, 1 <= 2 x_v,
    so the weight of the rounded set is at most twice the LP's least weight. The lightest cover is a
    feasible solution of the LP, so the LP's least weight is at most the weight of the lightest cover.
usual:
  q1: |
    def relaxed_cover(graph):
        problem = pulp.LpProblem("relaxed_cover", pulp.LpMinimize)
        x = {v: problem.add_variable(f"x_{v}", lowBound=0, upBound=1) for v in graph.nodes}
        problem += pulp.lpSum(graph.nodes[v]["weight"] * x[v] for v in graph.nodes)
        for u, v in graph.edges:
            problem += x[u] + x[v] >= 1
        problem.solve(pulp.HiGHS(msg=False, gapRel=0))
        return {v: x[v].value() or 0.0 for v in graph.nodes}
  q2: |
    def round_cover(x):
        return {v for v, value in x.items() if value >= 0.5 - 1e-6}
  q3: |
    def prune(graph, cover):
        result = set(cover)
        for v in sorted(cover, key=lambda v: (-graph.nodes[v]["weight"], v)):
            if all(u in result for u in graph[v]):
                result.remove(v)
        return result
  q4: |
    def capped_cover(graph, lengths, cap):
        problem = pulp.LpProblem("capped_cover", pulp.LpMaximize)
        x = {v: problem.add_variable(f"x_{v}", cat="Binary") for v in graph.nodes}
        y = {(u, v): problem.add_variable(f"y_{u}_{v}", lowBound=0, upBound=1) for u, v in graph.edges}
        problem += pulp.lpSum(y.values())
        for u, v in graph.edges:
            problem += y[u, v] <= x[u] + x[v]
        problem += pulp.lpSum(lengths[v] * x[v] for v in graph.nodes) <= cap
        problem.solve(pulp.HiGHS(msg=False, gapRel=0))
        return {v for v in graph.nodes if x[v].value() > 0.5}
  q5: |
    x = relaxed_cover(paper_graph)
    lower_bound = sum(paper_graph.nodes[v]["weight"] * x[v] for v in paper_graph)
    chosen = capped_cover(paper_graph, lengths, 100)
    most_edges = sum(1 for u, v in paper_graph.edges if u in chosen or v in chosen)
    print(" ".join(paper.sentences[v] for v in sorted(chosen)))
  q6: |
    n = 19
    greedy_trap = weighted_graph([1.0] + [0.99 / k for k in range(1, n + 1)], [(0, k) for k in range(1, n + 1)])
    loose_graph = weighted_graph([1] * 20, nx.complete_graph(20).edges)
  q7: |
    thresholds = np.quantile(matrix, np.linspace(0.7, 0.99, 10))
    curves = {"LP": [], "rounded": [], "pruned": [], "greedy": []}
    for t in thresholds:
        g = entailment_graph(matrix, t)
        best = lightest_weight(g)
        x = relaxed_cover(g)
        rounded = round_cover(x)
        curves["LP"].append(sum(g.nodes[v]["weight"] * x[v] for v in g) / best)
        curves["rounded"].append(total_weight(g, rounded) / best)
        curves["pruned"].append(total_weight(g, prune(g, rounded)) / best)
        curves["greedy"].append(total_weight(g, greedy_cover(g)) / best)
    for name, values in curves.items():
        plt.plot(thresholds, values, marker="o", label=name)
    plt.axhline(1, color="grey", linestyle="--")
    plt.axhline(2, color="grey", linestyle="--")
    plt.xlabel("threshold")
    plt.ylabel("ratio to the lightest cover")
    plt.legend()
    plt.show()
  q8: |
    For each edge $(u, v)$ we have $x_u + x_v \ge 1$, so at least one of them is at least $1/2$ and
    is taken. Hence the rounded set touches every edge. Each chosen vertex has $2 x_v \ge 1$, so the
    weight of the rounded set is at most $2 \sum_v w_v x_v$. Finally, the lightest cover is a feasible
    solution of the LP, so the LP's least weight is at most the weight of the lightest cover.
usual_too:
  q1: |
    def relaxed_cover(graph):
        model = pulp.LpProblem("relaxation", pulp.LpMinimize)
        share = {v: model.add_variable(f"v{v}", lowBound=0, upBound=1) for v in graph}
        model += pulp.lpSum(w * share[v] for v, w in graph.nodes(data="weight"))
        for a, b in graph.edges:
            model += share[a] + share[b] >= 1
        model.solve(pulp.HiGHS(msg=False, gapRel=0))
        return {v: variable.value() for v, variable in share.items()}
  q2: |
    def round_cover(x):
        return {v for v in x if x[v] >= 0.5 - 1e-6}
  q3: |
    def prune(graph, cover):
        left = set(cover)
        order = sorted(left, key=lambda v: (-graph.nodes[v]["weight"], v))
        for v in order:
            if set(graph[v]) <= left:
                left.discard(v)
        return left
  q4: |
    def capped_cover(graph, lengths, cap):
        model = pulp.LpProblem("capped", pulp.LpMaximize)
        pick = {v: model.add_variable(f"v{v}", cat="Binary") for v in graph}
        touch = [model.add_variable(f"e{k}", lowBound=0, upBound=1) for k in range(len(graph.edges))]
        model += pulp.lpSum(touch)
        model += pulp.lpSum(lengths[v] * pick[v] for v in graph) <= cap
        for edge, (a, b) in zip(touch, graph.edges):
            model += edge <= pick[a] + pick[b]
        model.solve(pulp.HiGHS(msg=False, gapRel=0))
        return {v for v in graph if pick[v].value() > 0.5}
  q5: |
    solution = relaxed_cover(paper_graph)
    lower_bound = sum(w * solution[v] for v, w in paper_graph.nodes(data="weight"))
    best = capped_cover(paper_graph, lengths, 100)
    most_edges = paper_graph.number_of_edges() - len(uncovered_edges(paper_graph, best))
    for v in sorted(best):
        print(paper.sentences[v])
  q6: |
    leaves = [10 / k - 0.01 for k in range(1, 13)]
    greedy_trap = weighted_graph([10, *leaves], nx.star_graph(12).edges)
    loose_graph = weighted_graph([1] * 15, nx.complete_graph(15).edges)
  q7: |
    ts = np.quantile(matrix, np.linspace(0.7, 0.99, 10))
    rows = []
    for t in ts:
        graph = entailment_graph(matrix, t)
        x = relaxed_cover(graph)
        lp = sum(w * x[v] for v, w in graph.nodes(data="weight"))
        rounded = total_weight(graph, round_cover(x))
        pruned = total_weight(graph, prune(graph, round_cover(x)))
        greedy = total_weight(graph, greedy_cover(graph))
        rows.append(np.array([lp, rounded, pruned, greedy]) / lightest_weight(graph))
    plt.plot(ts, rows)
    plt.legend(["LP", "rounded", "rounded + pruned", "greedy"])
    plt.axhline(1, color="k", ls=":")
    plt.axhline(2, color="k", ls=":")
    plt.xlabel("threshold")
    plt.ylabel("weight / optimum")
    plt.show()
  q8: |
    **It is a cover.** If neither end of an edge were taken, both would be below one half, and their
    sum would be below 1, which breaks the constraint. **Twice the LP.** Rounding at most doubles each
    value, and the weights are positive. **LP and optimum.** Every cover is a feasible solution of the
    LP, so the LP's optimum is at most the weight of the lightest cover.
arrays:
  q1: |
    from scipy.optimize import linprog

    def relaxed_cover(graph):
        n = len(graph)
        if not graph.edges:
            return dict.fromkeys(graph, 0.0)
        A = np.zeros((len(graph.edges), n))
        for row, e in enumerate(graph.edges):
            A[row, list(e)] = -1
        c = [graph.nodes[v]["weight"] for v in range(n)]
        return dict(enumerate(linprog(c, A_ub=A, b_ub=-np.ones(len(A)), bounds=(0, 1)).x))
  q2: |
    def round_cover(x):
        return set(filter(lambda v: x[v] > 0.499999, x))
  q3: |
    def prune(graph, cover):
        w = nx.get_node_attributes(graph, "weight")
        gone = set()
        for _, v in sorted((-w[v], v) for v in cover):
            if not any(u in gone or u not in cover for u in graph[v]):
                gone.add(v)
        return cover - gone
  q4: |
    def capped_cover(graph, lengths, cap):
        p = pulp.LpProblem("p", pulp.LpMinimize)
        x = [p.add_variable(f"x{i}", cat="Binary") for i in range(len(graph))]
        miss = {e: p.add_variable(f"m{e[0]}_{e[1]}", lowBound=0) for e in graph.edges}
        p += pulp.lpSum(miss.values())
        p += pulp.lpDot(lengths, x) <= cap
        for (i, j), m in miss.items():
            p += x[i] + x[j] + m >= 1
        p.solve(pulp.HiGHS(msg=False, gapRel=0))
        return {i for i, xi in enumerate(x) if xi.value() > 0.5}
  q5: |
    lower_bound = round(sum(paper_graph.nodes[v]["weight"] * s for v, s in relaxed_cover(paper_graph).items()), 2)
    most_edges = len(paper_graph.edges(capped_cover(paper_graph, lengths, 100)))
  q6: |
    greedy_trap = weighted_graph(np.r_[1.001, 1 / np.arange(1, 20)], nx.star_graph(19).edges)
    loose_graph = weighted_graph(np.ones(11), nx.complete_graph(11).edges)
  q8: |
    $\max(x_u, x_v) \ge (x_u + x_v)/2 \ge 1/2$, so every edge is touched. Then
    $$\begin{aligned} w(C) &\le \sum_{v \in C} 2 w_v x_v \\ &\le 2\,\mathrm{LP} \le 2\,\mathrm{OPT} \end{aligned}$$
    since the integer program only adds constraints.
