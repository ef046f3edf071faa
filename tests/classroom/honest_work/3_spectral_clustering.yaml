# Model-written answers by invented students, each in another style. None is a copy.
usual:
  q1: |
    def mutual_links(matrix):
        return np.sqrt(matrix * matrix.T)

    def plain_laplacian(links):
        return np.diag(links.sum(axis=1)) - links
  q2: |
    def count_pieces(links):
        eigenvalues, _ = np.linalg.eigh(plain_laplacian(links))
        return int(np.sum(eigenvalues < 1e-8))
  q3: |
    def fiedler(links):
        values, vectors = np.linalg.eigh(plain_laplacian(links))
        vector = vectors[:, 1]
        if vector[0] < 0:
            vector = -vector
        return values[1], vector
  q4: |
    def normalized_cut(links, inside):
        degrees = links.sum(axis=1)
        vol_in, vol_out = degrees[inside].sum(), degrees[~inside].sum()
        if vol_in == 0 or vol_out == 0:
            return np.inf
        cut = links[np.ix_(inside, ~inside)].sum()
        return cut / vol_in + cut / vol_out
  q5: |
    def sweep_cut(links):
        order = np.argsort(fiedler(links)[1])
        best, best_score = None, np.inf
        for k in range(1, len(links)):
            inside = np.zeros(len(links), dtype=bool)
            inside[order[:k]] = True
            score = normalized_cut(links, inside)
            if score < best_score:
                best, best_score = inside, score
        return best
  q6: |
    news_links = mutual_links(matrix)
    news_eigenvalue = fiedler(news_links)[0]
    split = sweep_cut(news_links)
    news_cut = normalized_cut(news_links, split)
  q7: |
    stray = [0.001, 0, 0, 0, 0, 0, 0, 0]
    bridge = np.ones(8)
  q9: |
    Let $x_i = 1/|S|$ on $S$ and $-1/|\bar S|$ elsewhere, so the entries add up to 0. Only the links
    that cross the cut contribute to $x^\top L x$, and each gives its weight times the square of the
    difference. Dividing by $x^\top x$ gives the bound, since $\lambda_2$ is the least value of the
    quotient. For the stray vertex alone, the cut is its degree, so a weak link forces a small eigenvalue.
usual_too:
  q1: |
    def mutual_links(matrix):
        return np.sqrt(matrix * matrix.T)

    def plain_laplacian(links):
        D = np.diag(links.sum(axis=1))
        return D - links
  q2: |
    def count_pieces(links):
        values = np.linalg.eigh(plain_laplacian(links))[0]
        return int((values < 1e-8).sum())
  q3: |
    def fiedler(links):
        values, vectors = np.linalg.eigh(plain_laplacian(links))
        v = vectors[:, 1]
        if v[0] < 0:
            v = -v
        return values[1], v
  q4: |
    def normalized_cut(links, inside):
        cut = links[inside][:, ~inside].sum()
        vol_s = links[inside].sum()
        vol_rest = links[~inside].sum()
        if vol_s == 0 or vol_rest == 0:
            return np.inf
        return cut / vol_s + cut / vol_rest
  q5: |
    def sweep_cut(links):
        n = len(links)
        _, v = fiedler(links)
        order = np.argsort(v)
        best_cut = np.inf
        for k in range(1, n):
            mask = np.zeros(n, dtype=bool)
            mask[order[:k]] = True
            value = normalized_cut(links, mask)
            if value < best_cut:
                best_cut = value
                best_mask = mask
        return best_mask
  q6: |
    news_links = mutual_links(matrix)
    news_eigenvalue, _ = fiedler(news_links)
    news_cut = normalized_cut(news_links, sweep_cut(news_links))
  q7: |
    stray = np.full(8, 0.001)
    bridge = np.full(8, 0.9)
  q9: |
    Take x = 1/|S| on S and -1/|S'| on the rest. Its entries add up to 0. Only the links that cross
    the cut contribute, so x'Lx = cut (1/|S| + 1/|S'|)^2, and x'x = 1/|S| + 1/|S'|. The second
    eigenvalue is the least value of the quotient, so it is at most cut (1/|S| + 1/|S'|). When S is
    the stray vertex alone, this is 9/8 of its degree, which is tiny.
loops:
  q1: |
    def mutual_links(matrix):
        return (matrix * matrix.transpose()) ** 0.5

    def plain_laplacian(links):
        L = -links.copy()
        for i in range(len(links)):
            L[i, i] = sum(links[i])
        return L
  q2: |
    def count_pieces(links):
        return len([x for x in np.linalg.eigvalsh(plain_laplacian(links)) if x < 1e-8])
  q3: |
    def fiedler(links):
        w, V = np.linalg.eigh(plain_laplacian(links))
        sign = 1 if V[0, 1] >= 0 else -1
        return round(w[1], 4), sign * V[:, 1]
  q4: |
    def normalized_cut(links, inside):
        cut = a = b = 0
        for i in range(len(links)):
            for j in range(len(links)):
                if inside[i]:
                    a += links[i, j]
                    if not inside[j]:
                        cut += links[i, j]
                else:
                    b += links[i, j]
        if a == 0 or b == 0:
            return np.inf
        return cut / a + cut / b
  q5: |
    def sweep_cut(links):
        v = fiedler(links)[1]
        options = [v <= t for t in sorted(v)[:-1]]
        cuts = [normalized_cut(links, option) for option in options]
        return options[cuts.index(min(cuts))]
  q6: |
    news_links = mutual_links(matrix)
    news_eigenvalue = fiedler(news_links)[0]
    news_cut = round(normalized_cut(news_links, sweep_cut(news_links)), 2)
  q7: |
    stray = [0.01] * 8
    bridge = [1] * 8
  q9: |
    I put the size of the other side on each vertex of S, and minus the size of S on the others. These
    sum to zero. A crossing link has the difference N, so the top is cut times N squared, and the bottom
    is N times both sizes. That is the bound. With one stray vertex it says the eigenvalue is about its degree.
