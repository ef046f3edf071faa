# Model-written answers by invented students, each in another style. None is a copy.
loops:
  q1: |
    def smooth_idf(sentences):
        counts = {}
        for s in sentences:
            for w in set(tokenize(s)):
                if w in counts:
                    counts[w] += 1
                else:
                    counts[w] = 1
        weights = {}
        for w in counts:
            weights[w] = math.log(1 + len(sentences) / counts[w])
        return weights
  q2: |
    def entails(text, hypothesis, weights):
        t = set(tokenize(text))
        h = set(tokenize(hypothesis))
        if len(h) == 0:
            return 0
        top = 0
        bottom = 0
        for w in h:
            weight = weights[w] if w in weights else max(weights.values())
            bottom += weight
            if w in t:
                top += weight
        return round(top / bottom, 3)
  q3: |
    def score_matrix(sentences, score):
        n = len(sentences)
        m = np.zeros((n, n))
        for i in range(n):
            for j in range(n):
                if i != j:
                    m[i, j] = score(sentences[i], sentences[j])
        return m
  q4: |
    w = smooth_idf(sentences)
    matrix = score_matrix(sentences, lambda t, h: entails(t, h, w))
    top_connectivity = max(sum(row) for row in matrix)
    difference = matrix - matrix.T
    lopsided = np.unravel_index(np.argmax(difference), difference.shape)
  q5: |
    doubting = "Some people think " + FACT
    reordered = ("The teacher thanked the new student.", "The new student thanked the teacher.")
    reworded = ("My mother bought a car.", "Mum has purchased an automobile.")
  q6: |
    def ordered_entails(text, hypothesis, weights):
        t = tokenize(text)
        h = tokenize(hypothesis)
        if len(h) == 0:
            return 0
        biggest = max(weights.values())
        best = [[0] * (len(h) + 1) for _ in range(len(t) + 1)]
        for i in range(1, len(t) + 1):
            for j in range(1, len(h) + 1):
                best[i][j] = max(best[i - 1][j], best[i][j - 1])
                if t[i - 1] == h[j - 1]:
                    best[i][j] = max(best[i][j], best[i - 1][j - 1] + weights.get(h[j - 1], biggest))
        total = 0
        for word in h:
            total += weights.get(word, biggest)
        return best[len(t)][len(h)] / total
  q7: |
    def best_threshold(scores, labels):
        best_t = None
        best_accuracy = -1
        for t in sorted(scores) + [math.inf]:
            right = 0
            for i in range(len(scores)):
                if (scores[i] >= t) == labels[i]:
                    right += 1
            if right / len(scores) > best_accuracy:
                best_accuracy = right / len(scores)
                best_t = t
        return best_t, best_accuracy
  q9: |
    "Some people think" only reports an opinion, but all the words are there so the score is 1. The
    teacher and the student swap roles but the set of words is the same. The car sentences mean the
    same but have no word in common. Word order mends the swapped pairs and spoils the reordered
    pairs, because moving the time to the front does not change the meaning. No choice of weights
    can reject the doubting text, because the whole hypothesis is a subsequence of the text. The
    scorer would need to know what the extra words mean.
usual:
  q1: |
    from collections import Counter

    def smooth_idf(sentences):
        counts = Counter(word for sentence in sentences for word in set(tokenize(sentence)))
        n = len(sentences)
        return {word: math.log(1 + n / count) for word, count in counts.items()}
  q2: |
    def entails(text, hypothesis, weights):
        text_words = set(tokenize(text))
        hypothesis_words = set(tokenize(hypothesis))
        if not hypothesis_words:
            return 0.0
        default = max(weights.values())
        shared = sum(weights.get(w, default) for w in text_words & hypothesis_words)
        total = sum(weights.get(w, default) for w in hypothesis_words)
        return shared / total
  q3: |
    def score_matrix(sentences, score):
        n = len(sentences)
        matrix = np.zeros((n, n))
        for i in range(n):
            for j in range(n):
                if i != j:
                    matrix[i, j] = score(sentences[i], sentences[j])
        return matrix
  q4: |
    weights = smooth_idf(sentences)
    matrix = score_matrix(sentences, lambda t, h: entails(t, h, weights))
    top_connectivity = matrix.sum(axis=1).max()
    lopsided = np.unravel_index(np.argmax(matrix - matrix.T), matrix.shape)
    print(sentences[lopsided[0]], sentences[lopsided[1]], sep="\n")
  q5: |
    doubting = f"It is rumoured that {FACT}"
    reordered = ("The dog bit the old man.", "The old man bit the dog.")
    reworded = ("The physician bought a large house.", "One doctor purchased some big home.")
  q6: |
    def ordered_entails(text, hypothesis, weights):
        a, b = tokenize(text), tokenize(hypothesis)
        if not b:
            return 0.0
        default = max(weights.values())
        best = [[0.0] * (len(b) + 1) for _ in range(len(a) + 1)]
        for i in range(1, len(a) + 1):
            for j in range(1, len(b) + 1):
                best[i][j] = max(best[i - 1][j], best[i][j - 1])
                if a[i - 1] == b[j - 1]:
                    best[i][j] = max(best[i][j], best[i - 1][j - 1] + weights.get(a[i - 1], default))
        return best[-1][-1] / sum(weights.get(w, default) for w in b)
  q7: |
    def best_threshold(scores, labels):
        best, best_accuracy = None, -1
        for threshold in sorted(set(scores)) + [math.inf]:
            accuracy = np.mean([(s >= threshold) == label for s, label in zip(scores, labels)])
            if accuracy > best_accuracy:
                best, best_accuracy = threshold, accuracy
        return best, best_accuracy
  q9: |
    1. "It is rumoured that" does not assert the fact, yet every word of it is present. "The dog bit
       the old man" has the same set of words as its reverse. The last pair uses synonyms, which the
       scorer cannot see.
    2. Word order mends the swapped pairs, which drop from 1 to about 0.5, and spoils the reordered
       pairs, since moving the time phrase breaks the subsequence without changing the meaning.
    3. No. The whole hypothesis is a subsequence of the text, so the score is 1 for any weights. A
       scorer would need to know that some words cancel the claim.
usual_too:
  q1: |
    def smooth_idf(sentences):
        N = len(sentences)
        df = {}
        for s in sentences:
            for w in set(tokenize(s)):
                df[w] = df.get(w, 0) + 1
        return {w: math.log(1 + N / n) for w, n in df.items()}
  q2: |
    def entails(text, hypothesis, weights):
        T, H = set(tokenize(text)), set(tokenize(hypothesis))
        if not H:
            return 0
        unknown = max(weights.values())
        return sum(weights.get(w, unknown) for w in T & H) / sum(weights.get(w, unknown) for w in H)
  q3: |
    def score_matrix(sentences, score):
        result = np.zeros((len(sentences), len(sentences)))
        for i, text in enumerate(sentences):
            for j, hypothesis in enumerate(sentences):
                if i != j:
                    result[i, j] = score(text, hypothesis)
        return result
  q4: |
    idf = smooth_idf(sentences)
    matrix = score_matrix(sentences, lambda t, h: entails(t, h, idf))
    top_connectivity = matrix.sum(axis=1).max()
    gap = matrix - matrix.T
    lopsided = np.unravel_index(gap.argmax(), gap.shape)
  q5: |
    doubting = "I doubt that " + FACT
    reordered = ("Anna lent Ben her red bike.", "Ben lent Anna her red bike.")
    reworded = ("Heavy rain fell all night.", "It poured from dusk until dawn.")
  q6: |
    def ordered_entails(text, hypothesis, weights):
        T, H = tokenize(text), tokenize(hypothesis)
        if not H:
            return 0
        unknown = max(weights.values())
        ws = [weights.get(w, unknown) for w in H]
        best = np.zeros((len(T) + 1, len(H) + 1))
        for i in range(1, len(T) + 1):
            for j in range(1, len(H) + 1):
                options = [best[i - 1][j], best[i][j - 1]]
                if T[i - 1] == H[j - 1]:
                    options.append(best[i - 1][j - 1] + ws[j - 1])
                best[i][j] = max(options)
        return best[-1][-1] / sum(ws)
  q7: |
    def best_threshold(scores, labels):
        candidates = sorted(scores) + [math.inf]
        accuracies = [np.mean((np.array(scores) >= t) == np.array(labels)) for t in candidates]
        k = int(np.argmax(accuracies))
        return candidates[k], accuracies[k]
  q9: |
    The scorer is wrong about the first because it ignores the words that the text adds, about the
    second because it ignores who did what to whom, and about the third because it knows no synonyms.
    In the figure, word order mends the swapped kind and spoils the reordered kind: both fall below 1,
    but only one of them should. No choice of weights can help with the doubting text, as all of the
    hypothesis is matched in order, so the numerator equals the denominator. It would need to know
    what "doubt" does to the clause after it.
arrays:
  q1: |
    def smooth_idf(sentences):
        words, n = np.unique([w for s in sentences for w in set(tokenize(s))], return_counts=True)
        return dict(zip(words.tolist(), np.log1p(len(sentences) / n)))
  q2: |
    def mass(words, weights):
        return sum(weights.get(w) or max(weights.values()) for w in words)

    def entails(text, hypothesis, weights):
        h = set(tokenize(hypothesis))
        return mass(h.intersection(tokenize(text)), weights) / (mass(h, weights) or 1)
  q3: |
    def score_matrix(sentences, score):
        full = np.array([[score(a, b) for b in sentences] for a in sentences], float)
        return full - np.diag(full.diagonal())
  q4: |
    from functools import partial

    matrix = score_matrix(sentences, partial(entails, weights=smooth_idf(sentences)))
    top_connectivity = round(matrix.sum(1).max(), 2)
    lopsided = divmod((matrix - matrix.T).argmax(), len(matrix))
  q5: |
    doubting = FACT + " Or so they claim."
    reordered = ("Only cats eat fresh fish.", "Cats eat only fresh fish.")
    reworded = ("She is my father's sister.", "That woman counts as an aunt.")
  q6: |
    def ordered_entails(text, hypothesis, weights):
        h = tokenize(hypothesis)
        w = np.array([mass([x], weights) for x in h])
        row = np.zeros(len(h) + 1)
        for x in tokenize(text):
            row[1:] = np.maximum(row[1:], row[:-1] + w * [x == y for y in h])
            row = np.maximum.accumulate(row)
        return row[-1] / (w.sum() or 1)
  q7: |
    def best_threshold(scores, labels):
        ts = np.append(np.unique(scores), np.inf)
        acc = ((np.array(scores) >= ts[:, None]) == labels).mean(axis=1)
        return ts[acc.argmax()], acc.max()
  q9: |
    "Or so they claim" withdraws the assertion; "only" changes its scope when it moves; aunt is a
    definition, not a spelling. Order fixes swapped and breaks reordered by about the same amount, so
    accuracy stays put. Weights cancel out when everything matches, so no. It needs syntax.
