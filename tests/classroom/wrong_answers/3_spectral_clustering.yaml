# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: a matrix product
  edit:
    np.sqrt(matrix * matrix.T): np.sqrt(matrix @ matrix.T)
  hint: not @
  lost: 1
- question: q1
  mistake: the average
  edit:
    np.sqrt(matrix * matrix.T): (matrix + matrix.T) / 2
  hint: geometric mean
  lost: 1
- question: q1
  mistake: no root
  edit:
    np.sqrt(matrix * matrix.T): matrix * matrix.T
  hint: square root
  lost: 1
- question: q1
  mistake: degrees as a vector
  edit:
    return np.diag(links.sum(axis=1)) - links: return links.sum(axis=1) - links
  hint: see np.diag
  lost: 2
- question: q1
  mistake: links counted
  edit:
    return np.diag(links.sum(axis=1)) - links: return np.diag((links > 0).sum(axis=1)) - links
  hint: links' weights
  lost: 2
- question: q1
  mistake: SciPy's Laplacian
  edit:
    return np.diag(links.sum(axis=1)) - links: "from scipy.sparse import csgraph as g\n    return g.laplacian(links)"
  hint: calls scipy.sparse.csgraph.laplacian
  lost: 3
- question: q1
  mistake: the package's Laplacian
  edit:
    return np.diag(links.sum(axis=1)) - links: "import entailsum.clusters\n    return entailsum.clusters.laplacian(links)"
  hint: calls entailsum.clusters
  lost: 3
- question: q2
  mistake: exactly 0
  edit:
    < 1e-8).sum(): == 0).sum()
  hint: 1e-16
  lost: 2
- question: q2
  mistake: the links' eigenvalues
  edit:
    eigvalsh(plain_laplacian(links)): eigvalsh(links)
  hint: those of L
  lost: 2
- question: q2
  mistake: a loose tolerance
  edit:
    < 1e-8).sum(): < 1e-3).sum()
  hint: above 1e-8
  lost: 1
- question: q2
  mistake: SciPy's pieces
  edit:
    return int((np.linalg.eigvalsh(plain_laplacian(links)) < 1e-8).sum()): "from scipy.sparse.csgraph\
      \ import connected_components\n    return connected_components(links)[0]"
  hint: calls scipy.sparse.csgraph
  lost: 2
- question: q2
  mistake: networkx's pieces
  edit:
    return int((np.linalg.eigvalsh(plain_laplacian(links)) < 1e-8).sum()): "import networkx\n    return\
      \ networkx.number_connected_components(networkx.Graph(links))"
  hint: calls networkx
  lost: 2
- question: q3
  mistake: the smallest
  edit:
    values[1], vectors[:, 1] if vectors[0, 1] >= 0 else -vectors[:, 1]: values[0], vectors[:, 0]
  hint: Take the next
  lost: 3
- question: q3
  mistake: a row
  edit:
    values[1], vectors[:, 1] if vectors[0, 1] >= 0 else -vectors[:, 1]: values[1], vectors[1]
  hint: Take a column
  lost: 2
- question: q3
  mistake: either sign
  edit:
    values[1], vectors[:, 1] if vectors[0, 1] >= 0 else -vectors[:, 1]: values[1], vectors[:, 1]
  hint: if its first entry is negative
  lost: 1
- question: q3
  mistake: absolute values
  edit:
    values[1], vectors[:, 1] if vectors[0, 1] >= 0 else -vectors[:, 1]: values[1], abs(vectors[:, 1])
  hint: not each entry
  lost: 2
- question: q3
  mistake: swapped
  edit:
    values[1], vectors[:, 1] if vectors[0, 1] >= 0 else -vectors[:, 1]: vectors[:, 1], values[1]
  hint: a number, then
  lost: 3
- question: q3
  mistake: networkx's vector
  edit:
    return values[1], vectors[:, 1] if vectors[0, 1] >= 0 else -vectors[:, 1]: "import networkx\n    return\
      \ values[1], networkx.fiedler_vector(networkx.Graph(links))"
  hint: calls networkx.fiedler_vector
  lost: 3
- question: q4
  mistake: links counted twice
  edit:
    cut = links[: cut = 2 * links[
  hint: not twice
  lost: 2
- question: q4
  mistake: vertices counted
  edit:
    links[inside].sum(), links[~inside].sum(): inside.sum(), (~inside).sum()
  hint: whole degrees
  lost: 3
- question: q4
  mistake: only inner links
  edit:
    links[inside].sum(), links[~inside].sum(): links[inside][:, inside].sum(), links[~inside][:, ~inside].sum()
  hint: whole degrees
  lost: 2
- question: q4
  mistake: one volume
  edit:
    cut / ours + cut / theirs: 2 * cut / ours
  hint: the volumes 1 and 3.4
  lost: 2
- question: q4
  mistake: an empty side
  edit:
    ' if ours and theirs else np.inf': ''
  hint: expected inf
  lost: 1
- question: q4
  mistake: networkx's Ncut
  edit:
    cut = links[inside][:, ~inside].sum(): "import networkx as nx\n    return nx.normalized_cut_size(nx.Graph(links),\
      \ np.flatnonzero(inside), weight=\"weight\")"
  hint: calls networkx.normalized_cut_size
  lost: 3
- question: q5
  mistake: the sign split
  edit:
    '[places < k for k in range(1, len(links))]': '[fiedler(links)[1] < 0]'
  hint: where the sign changes
  lost: 3
- question: q5
  mistake: the sorted order
  edit:
    'return min(splits, key=lambda inside: normalized_cut(links, inside))': 'return np.sort(min(splits,
      key=lambda inside: normalized_cut(links, inside)))'
  hint: original order
  lost: 4
- question: q5
  mistake: numbers
  edit:
    'return min(splits, key=lambda inside: normalized_cut(links, inside))': 'return np.flatnonzero(min(splits,
      key=lambda inside: normalized_cut(links, inside)))'
  hint: N booleans
  lost: 4
- question: q5
  mistake: the largest Ncut
  edit:
    return min(splits: return max(splits
  hint: The best cut parts
  lost: 4
- question: q6
  mistake: the lesson's links
  edit:
    news_links = mutual_links(matrix): news_links = (matrix + matrix.T) / 2
  hint: is mutual_links(matrix)
  lost: 1  # the two graphs' best cuts happen to agree to three decimals
- question: q6
  mistake: the whole pair
  edit:
    fiedler(news_links)[0]: fiedler(news_links)[1]
  hint: one number
  lost: 1
- question: q6
  mistake: the split itself
  edit:
    normalized_cut(news_links, sweep_cut(news_links)): sweep_cut(news_links)
  hint: not the split
  lost: 1
- question: q7
  mistake: no links
  edit:
    np.full(8, 0.01): np.zeros(8)
  hint: connected
  lost: 2
- question: q7
  mistake: strong links
  edit:
    np.full(8, 0.01): np.full(8, 0.1)
  hint: cheapest to cut off
  lost: 2
- question: q7
  mistake: nine links
  edit:
    np.full(8, 0.01): np.full(9, 0.01)
  hint: Give 8 links
  lost: 2
- question: q7
  mistake: one group only
  edit:
    np.full(8, 1.0): '[1] * 4 + [0] * 4'
  hint: dearer to part
  lost: 2
