# Model-written answers by invented students, each in another style. None is a copy.
usual:
  q1: |
    def ngrams(text, n):
        words = tokenize(text)
        return Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))

    def rouge_n(summary, reference, n):
        s, r = ngrams(summary, n), ngrams(reference, n)
        matches = sum((s & r).values())
        if matches == 0:
            return 0.0, 0.0, 0.0
        precision = matches / sum(s.values())
        recall = matches / sum(r.values())
        return precision, recall, 2 * precision * recall / (precision + recall)
  q2: |
    def jackknife(summary, references, score):
        scores = [score(summary, reference) for reference in references]
        if len(scores) == 1:
            return scores[0]
        return np.mean([max(scores[:i] + scores[i + 1 :]) for i in range(len(scores))])
  q3: |
    salad = " ".join(reversed(tokenize(REFERENCE)))
    lie = "It is not true that " + REFERENCE
  q4: |
    def blind_summary(references, words):
        counts = Counter()
        for reference in references:
            for word, n in Counter(tokenize(reference)).items():
                for k in range(n):
                    counts[word, k] += 1
        return " ".join(word for (word, k), _ in counts.most_common(words))
  q5: |
    def sign_test(a, b):
        wins = int(np.sum(a > b))
        losses = int(np.sum(a < b))
        n, k = wins + losses, min(wins, losses)
        return min(1, 2 * sum(math.comb(n, i) for i in range(k + 1)) / 2**n)
  q6: |
    def papers_needed(a, b):
        d = a - b
        if d.mean() == 0:
            return math.inf
        return max(2, math.ceil((2.8 * d.std(ddof=1) / d.mean()) ** 2))
  q7: |
    a = np.array([f1(opening(p, 60), p.reference, 1) for p in papers])
    b = np.array([f1(sequel(p, 60), p.reference, 1) for p in papers])
    p_value = sign_test(a, b)
    needed = papers_needed(a, b)
  q10: |
    The comparison is not fair, because recall rises with length. In my figure, going from 100 to 130
    words raises recall by about 0.06, which is more than the claimed gain of 0.02. Twenty articles are
    also too few: with a standard deviation of about 0.1, a gap of 0.02 needs about 196 articles. The
    authors should give both systems the same cap, report F1, and use a paired test on more articles.
usual_too:
  q1: |
    def rouge_n(summary, reference, n):
        def grams(text):
            tokens = tokenize(text)
            return Counter(zip(*[tokens[i:] for i in range(n)]))

        mine, theirs = grams(summary), grams(reference)
        overlap = sum((mine & theirs).values())
        if not overlap:
            return 0, 0, 0
        p, r = overlap / sum(mine.values()), overlap / sum(theirs.values())
        return p, r, 2 * p * r / (p + r)
  q2: |
    def jackknife(summary, references, score):
        if len(references) == 1:
            return score(summary, references[0])
        best = []
        for i in range(len(references)):
            best.append(max(score(summary, r) for j, r in enumerate(references) if j != i))
        return sum(best) / len(best)
  q3: |
    salad = " ".join(sorted(tokenize(REFERENCE)))
    lie = REFERENCE + " Or not."
  q4: |
    def blind_summary(references, words):
        bags = [Counter(tokenize(r)) for r in references]
        copies = Counter((w, k) for bag in bags for w in bag for k in range(bag[w]))
        return " ".join(key[0] for key, _ in copies.most_common(words))
  q5: |
    def sign_test(a, b):
        wins, losses = int((a > b).sum()), int((a < b).sum())
        n = wins + losses
        k = min(wins, losses)
        return min(1.0, 2 * sum(math.comb(n, i) for i in range(k + 1)) / 2**n)
  q6: |
    def papers_needed(a, b):
        mean = np.mean(a - b)
        s = np.std(a - b, ddof=1)
        if mean == 0:
            return math.inf
        return max(2, math.ceil((2.8 * s / mean) ** 2))
  q7: |
    openings = np.array([f1(opening(paper, 60), paper.reference, 1) for paper in papers])
    sequels = np.array([f1(sequel(paper, 60), paper.reference, 1) for paper in papers])
    p_value = sign_test(openings, sequels)
    needed = papers_needed(openings, sequels)
  q10: |
    Recall can only go up when a summary is longer. In my figure, going from 100 to 130 words adds about
    0.05 with no change of method, so length alone explains the result. Our differences had a standard
    deviation of about 0.1, so (2.8 x 0.1 / 0.02)^2 = 196 articles would be needed, not 20. I would ask
    for the same word limit for both systems, F1 as well as recall, and a confidence interval.
loops:
  q1: |
    def rouge_n(summary, reference, n):
        a = tokenize(summary)
        b = tokenize(reference)
        A = [a[i:i + n] for i in range(len(a) - n + 1)]
        B = [b[i:i + n] for i in range(len(b) - n + 1)]
        left = list(B)
        m = 0
        for g in A:
            if g in left:
                left.remove(g)
                m += 1
        if m == 0:
            return (0, 0, 0)
        P = round(m / len(A), 3)
        R = round(m / len(B), 3)
        return (P, R, round(2 * P * R / (P + R), 3))
  q2: |
    def jackknife(summary, references, score):
        s = sorted(score(summary, r) for r in references)
        if len(s) < 2:
            return s[0]
        return (s[-1] * (len(s) - 1) + s[-2]) / len(s)
  q3: |
    salad = " ".join(tokenize(REFERENCE)[::-1])
    lie = "Never: " + REFERENCE
  q4: |
    def blind_summary(references, words):
        options = []
        bags = [Counter(tokenize(r)) for r in references]
        for w in sorted(set().union(*bags)):
            for k in range(1, 8):
                options.append((sum(bag[w] >= k for bag in bags), w))
        options.sort(reverse=True)
        return " ".join(w for _, w in options[:words])
  q5: |
    def sign_test(a, b):
        up = len([1 for x, y in zip(a, b) if x > y])
        down = len([1 for x, y in zip(a, b) if x < y])
        total = 0
        for i in range(min(up, down) + 1):
            total += math.comb(up + down, i)
        return min(1, 2 * total / 2 ** (up + down))
  q6: |
    def papers_needed(a, b):
        diff = a - b
        if sum(diff) == 0:
            return math.inf
        n = 7.84 * np.var(diff, ddof=1) / np.mean(diff) ** 2
        return max(math.ceil(n), 2)
  q7: |
    x, y = [], []
    for paper in papers:
        x.append(f1(opening(paper, 60), paper.reference, 1))
        y.append(f1(sequel(paper, 60), paper.reference, 1))
    p_value = sign_test(np.array(x), np.array(y))
    needed = papers_needed(np.array(x), np.array(y))
  q10: |
    Reject. Thirty more words are worth more than two points of recall by themselves, as my curve shows.
    And I needed far more than twenty papers to see a bigger gap than this. Cut both to 100 words and
    try again on two hundred articles.
