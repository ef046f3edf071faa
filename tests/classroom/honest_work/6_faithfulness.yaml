# Model-written answers by invented students, each in another style. None is a copy.
loops:
  q1: |
    def evidence(claim, sentences, most=3):
        uncovered = set(tokenize(claim))
        result = []
        for step in range(most):
            best_index = -1
            best_count = 0
            for i in range(len(sentences)):
                count = 0
                for w in set(tokenize(sentences[i])):
                    if w in uncovered:
                        count += 1
                if count > best_count:
                    best_count = count
                    best_index = i
            if best_index == -1:
                break
            result.append(best_index)
            uncovered = uncovered - set(tokenize(sentences[best_index]))
        result.sort()
        return result
  q2: |
    def support(claim, sentences):
        claim_words = set(tokenize(claim))
        if len(claim_words) == 0:
            return 0
        covered = set()
        for i in evidence(claim, sentences):
            covered = covered | set(tokenize(sentences[i]))
        return round(len(claim_words & covered) / len(claim_words), 3)
  q3: |
    def missing_numbers(claim, sentences):
        source_numbers = []
        for s in sentences:
            for n in re.findall(r"\d+(?:[,.]\d+)*", s):
                source_numbers.append(n.replace(",", ""))
        missing = []
        for n in re.findall(r"\d+(?:[,.]\d+)*", claim):
            if n.replace(",", "") not in source_numbers:
                missing.append(n)
        return missing
  q4: |
    def verdict(claim, sentences, threshold=0.7):
        if support(claim, sentences) < threshold:
            return "not found"
        if len(missing_numbers(claim, sentences)) > 0:
            return "not found"
        best = evidence(claim, sentences, most=1)[0]
        claim_neg = False
        sentence_neg = False
        for w in NEGATIONS:
            if w in tokenize(claim):
                claim_neg = True
            if w in tokenize(sentences[best]):
                sentence_neg = True
        if claim_neg != sentence_neg:
            return "contradicted"
        return "supported"
  q5: |
    swapped = "The builder sued the county after the Elm Street bridge cracked."
    wrong_number = "The bridge cost $14 million and opened in 2019."
    false_alarm = "The county paid for new beams."
  q6: |
    def auc(faithful_scores, unfaithful_scores):
        total = 0
        for f in faithful_scores:
            for u in unfaithful_scores:
                if f > u:
                    total += 1
                elif f == u:
                    total += 0.5
        return total / (len(faithful_scores) * len(unfaithful_scores))
  q7: |
    def error_rates(verdicts, faithful):
        counts = {}
        errors = {}
        for i in range(len(verdicts)):
            v = verdicts[i]
            if v not in counts:
                counts[v] = 0
                errors[v] = 0
            counts[v] += 1
            if v == "supported" and not faithful[i]:
                errors[v] += 1
            if v != "supported" and faithful[i]:
                errors[v] += 1
        return {v: errors[v] / counts[v] for v in counts}
  q8: |
    s1, s2, s3 = [], [], []
    for i in range(40):
        s1.append(support(claims[i], sources[i]))
        s2.append(support(foreign[i], sources[i]))
        s3.append(support(denied[i], sources[i]))
    auc_foreign = round(auc(s1, s2), 3)
    auc_denied = round(auc(s1, s3), 3)
  q9: |
    xs = [k / 20 for k in range(1, 21)]
    for group, label in [(claims, "claims"), (foreign, "foreign"), (denied, "denied")]:
        ys = []
        for t in xs:
            n = 0
            for i in range(40):
                if verdict(group[i], sources[i], t) == "supported":
                    n += 1
            ys.append(n / 40)
        plt.plot(xs, ys, label=label)
    plt.xlabel("threshold")
    plt.ylabel("share supported")
    plt.legend()
    plt.show()
  q10: |
    My first sentence was The builder sued the county after the Elm Street bridge cracked. It is
    false because it was the county that sued, but the checker cannot see word order. My second was
    "The bridge cost $14 million and opened in 2019." It is false because 14 is the number of
    months, and the checker only looks whether the number is somewhere in the source. My third was
    The county paid for new beams. This is true but the same sentence has a not about the steel.
    The AUC for foreign claims is high because they are about another paper and share few words with
    the source. The denied claims have all the same words as the real ones plus a few more, so the
    AUC is close to chance. The error rates may not hold for a chatbot because a chatbot uses its
    own words, and because its mistakes are not made by adding a phrase at the front.
usual:
  q1: |
    def evidence(claim, sentences, most=3):
        remaining = set(tokenize(claim))
        sentence_words = [set(tokenize(s)) for s in sentences]
        chosen = []
        for _ in range(most):
            best, best_gain = None, 0
            for i, words in enumerate(sentence_words):
                gain = len(remaining & words)
                if gain > best_gain:
                    best, best_gain = i, gain
            if best is None:
                break
            chosen.append(best)
            remaining -= sentence_words[best]
        return sorted(chosen)
  q2: |
    def support(claim, sentences):
        words = set(tokenize(claim))
        if not words:
            return 0.0
        covered = set()
        for i in evidence(claim, sentences):
            covered |= set(tokenize(sentences[i]))
        return len(words & covered) / len(words)
  q3: |
    NUMBER = r"\d+(?:[.,]\d+)*"

    def missing_numbers(claim, sentences):
        known = {n.replace(",", "") for s in sentences for n in re.findall(NUMBER, s)}
        return [n for n in re.findall(NUMBER, claim) if n.replace(",", "") not in known]
  q4: |
    def verdict(claim, sentences, threshold=0.7):
        if support(claim, sentences) < threshold or missing_numbers(claim, sentences):
            return "not found"
        best = sentences[evidence(claim, sentences, most=1)[0]]
        claim_negated = bool(set(tokenize(claim)) & NEGATIONS)
        best_negated = bool(set(tokenize(best)) & NEGATIONS)
        if claim_negated != best_negated:
            return "contradicted"
        return "supported"
  q5: |
    swapped = "The builder sued the county after the Elm Street bridge cracked."
    wrong_number = "The bridge cost $2.5 million and opened in 2019."
    false_alarm = "The county paid for new beams."
  q6: |
    def auc(faithful_scores, unfaithful_scores):
        wins = 0.0
        for f in faithful_scores:
            for u in unfaithful_scores:
                if f > u:
                    wins += 1
                elif f == u:
                    wins += 0.5
        return wins / (len(faithful_scores) * len(unfaithful_scores))
  q7: |
    def error_rates(verdicts, faithful):
        totals, wrong = {}, {}
        for v, f in zip(verdicts, faithful):
            totals[v] = totals.get(v, 0) + 1
            is_wrong = (not f) if v == "supported" else f
            wrong[v] = wrong.get(v, 0) + is_wrong
        return {v: wrong[v] / totals[v] for v in totals}
  q8: |
    claim_scores = [support(c, s) for c, s in zip(claims, sources)]
    foreign_scores = [support(c, s) for c, s in zip(foreign, sources)]
    denied_scores = [support(c, s) for c, s in zip(denied, sources)]
    auc_foreign = auc(claim_scores, foreign_scores)
    auc_denied = auc(claim_scores, denied_scores)
  q9: |
    thresholds = np.arange(1, 21) / 20
    for name, group in [("claims", claims), ("foreign", foreign), ("denied", denied)]:
        shares = [
            np.mean([verdict(c, s, t) == "supported" for c, s in zip(group, sources)])
            for t in thresholds
        ]
        plt.plot(thresholds, shares, label=name)
    plt.xlabel("threshold")
    plt.ylabel("share called supported")
    plt.legend()
    plt.show()
    verdicts = [verdict(c, s, 0.6) for c, s in zip(claims + foreign + denied, sources * 3)]
    print(error_rates(verdicts, [True] * 40 + [False] * 80))
  q10: |
    - *The builder sued the county after the Elm Street bridge cracked.* False: the roles are
      reversed. The checker cannot see word order.
    - *The bridge cost $2.5 million and opened in 2019.* False: that is the cost of the repairs. The
      checker only asks whether the number is somewhere in the source, not what it belongs to.
    - *The county paid for new beams.* True, but the best sentence has a "not" in another clause.

    Foreign claims share few words with the source, so their support is low and the AUC is near 1.
    A denied claim keeps all the words of the original, so its support barely changes. The error
    rates may not hold for a chatbot's summaries because chatbots paraphrase, which lowers the
    support of true claims, and because I chose the threshold on the same data that I tested on.
usual_too:
  q1: |
    def evidence(claim, sentences, most=3):
        left = set(tokenize(claim))
        bags = [set(tokenize(sentence)) for sentence in sentences]
        picked = []
        while bags and len(picked) < most:
            best = max(range(len(bags)), key=lambda i: len(left & bags[i]))
            if not left & bags[best]:
                break
            picked.append(best)
            left -= bags[best]
        return sorted(picked)
  q2: |
    def support(claim, sentences):
        claim_words = set(tokenize(claim))
        if not claim_words:
            return 0
        seen = set()
        for index in evidence(claim, sentences):
            seen.update(tokenize(sentences[index]))
        return len(claim_words & seen) / len(claim_words)
  q3: |
    def missing_numbers(claim, sentences):
        pattern = r"\d+(?:[.,]\d+)*"
        source = set()
        for sentence in sentences:
            source.update(x.replace(",", "") for x in re.findall(pattern, sentence))
        return [x for x in re.findall(pattern, claim) if x.replace(",", "") not in source]
  q4: |
    def has_negation(text):
        return any(word in NEGATIONS for word in tokenize(text))

    def verdict(claim, sentences, threshold=0.7):
        if support(claim, sentences) < threshold or missing_numbers(claim, sentences):
            return "not found"
        best = sentences[evidence(claim, sentences, most=1)[0]]
        if has_negation(claim) != has_negation(best):
            return "contradicted"
        return "supported"
  q5: |
    swapped = "After the Elm Street bridge cracked, the builder sued the county."
    wrong_number = "Repairs will cost $9 million and take 14 months."
    false_alarm = "The county paid for the new beams."
  q6: |
    def auc(faithful_scores, unfaithful_scores):
        score = sum(
            1 if a > b else 0.5 if a == b else 0 for a in faithful_scores for b in unfaithful_scores
        )
        return score / (len(faithful_scores) * len(unfaithful_scores))
  q7: |
    def error_rates(verdicts, faithful):
        rates = {}
        for name in set(verdicts):
            truths = [f for v, f in zip(verdicts, faithful) if v == name]
            share = sum(truths) / len(truths)
            rates[name] = 1 - share if name == "supported" else share
        return rates
  q8: |
    true_scores = [support(claim, source) for claim, source in zip(claims, sources)]
    foreign_scores = [support(claim, source) for claim, source in zip(foreign, sources)]
    denied_scores = [support(claim, source) for claim, source in zip(denied, sources)]
    auc_foreign = auc(true_scores, foreign_scores)
    auc_denied = auc(true_scores, denied_scores)
  q9: |
    def share_supported(texts, t):
        return np.mean([verdict(c, s, t) == "supported" for c, s in zip(texts, sources)])

    ts = np.linspace(0.05, 1, 20)
    plt.plot(ts, [share_supported(claims, t) for t in ts], label="claims")
    plt.plot(ts, [share_supported(foreign, t) for t in ts], label="foreign")
    plt.plot(ts, [share_supported(denied, t) for t in ts], label="denied")
    plt.xlabel("Threshold")
    plt.ylabel("Share supported")
    plt.legend()
    plt.show()
    everything = claims + foreign + denied
    labels = [True] * 40 + [False] * 80
    error_rates([verdict(c, s, 0.5) for c, s in zip(everything, sources * 3)], labels)
  q10: |
    "After the Elm Street bridge cracked, the builder sued the county" is false, since the county
    sued the builder. The checker treats a sentence as a bag of words. "Repairs will cost $9 million
    and take 14 months" is false, since $9 million is the cost of the bridge; it does not know what
    a number refers to. "The county paid for the new beams" is true, and it does not know the scope
    of a negation. The gap between the two AUCs comes from word overlap: a claim about another paper
    shares few words with the source, while a denied claim contains every word of the faithful one.
    The rates may not carry over, first because a chatbot's errors are subtler than our synthetic
    ones, and second because two thirds of our claims are false, which is far more than in practice.
arrays:
  q1: |
    def evidence(claim, sentences, most=3):
        vocabulary = sorted(set(tokenize(claim)))
        has = np.array([[w in tokenize(s) for w in vocabulary] for s in sentences], dtype=bool)
        out = []
        while has.any() and len(out) < most:
            k = int(has.sum(axis=1).argmax())
            out.append(k)
            has = has & ~has[k]
        return sorted(out)
  q2: |
    def support(claim, sentences):
        w = set(tokenize(claim))
        text = " ".join(sentences[k] for k in evidence(claim, sentences))
        return len(w.intersection(tokenize(text))) / max(len(w), 1)
  q3: |
    find = re.compile(r"[0-9]+(?:[,.][0-9]+)*").findall
    plain = lambda x: x.replace(",", "")

    def missing_numbers(claim, sentences):
        have = set(map(plain, find("\n".join(sentences))))
        return [x for x in find(claim) if plain(x) not in have]
  q4: |
    def verdict(claim, sentences, threshold=0.7):
        if missing_numbers(claim, sentences) or support(claim, sentences) < threshold:
            return "not found"
        (k,) = evidence(claim, sentences, 1)
        a, b = NEGATIONS.isdisjoint(tokenize(claim)), NEGATIONS.isdisjoint(tokenize(sentences[k]))
        return "supported" if a == b else "contradicted"
  q5: |
    swapped = "The Elm Street bridge cracked after the county sued the builder."
    wrong_number = "About 2019 cars crossed the bridge each day."
    false_alarm = "The county paid for beams."
  q6: |
    def auc(faithful_scores, unfaithful_scores):
        f = np.array(faithful_scores)[:, None]
        u = np.array(unfaithful_scores)[None, :]
        return float(np.mean(f > u) + 0.5 * np.mean(f == u))
  q7: |
    def error_rates(verdicts, faithful):
        v, f = np.array(verdicts), np.array(faithful)
        bad = (v == "supported") ^ f
        return {str(k): bad[v == k].mean() for k in np.unique(v)}
  q8: |
    S = np.array([[support(x[i], sources[i]) for i in range(40)] for x in (claims, foreign, denied)])
    auc_foreign, auc_denied = auc(S[0], S[1]), auc(S[0], S[2])
  q9: |
    T = np.round(np.arange(0.05, 1.01, 0.05), 2)
    V = np.array([[[verdict(x[i], sources[i], t) for i in range(40)] for t in T]
                  for x in (claims, foreign, denied)])
    fig, ax = plt.subplots()
    ax.plot(T, (V == "supported").mean(axis=2).T)
    ax.legend(["claims", "foreign", "denied"])
    ax.set_xlabel("threshold")
    ax.set_ylabel("supported")
    error_rates(V[:, 10].ravel(), np.arange(120) < 40)
  q10: |
    Swapped reverses cause and effect (order is invisible). Wrong number turns a year into a count of
    cars (numbers are matched without context). The false alarm is true but inherits the "not" from
    the first half of its sentence. AUC is about 0.99 against foreign and 0.6 against denied: support
    measures topic, and denial does not change the topic. I would not trust these rates on a chatbot.
    Its sources will not be NLP papers, and it rarely lies by writing "it is not the case that".
careful:
  q1: |
    def evidence(claim, sentences, most=3):
        to_cover = set(tokenize(claim))
        indices = []
        for _ in range(min(most, len(sentences))):
            overlaps = [len(to_cover.intersection(tokenize(s))) for s in sentences]
            if max(overlaps) == 0:
                break
            index = int(np.argmax(overlaps))  # argmax takes the first in a tie
            indices.append(index)
            to_cover.difference_update(tokenize(sentences[index]))
        return sorted(indices)
  q2: |
    def support(claim, sentences):
        words = set(tokenize(claim))
        if not words:
            return 0.0
        found = {w for i in evidence(claim, sentences, 3) for w in tokenize(sentences[i])}
        return len(words & found) / len(words)
  q3: |
    def numbers(text):
        return re.findall(r"\d+(?:[.,]\d+)*", text)

    def missing_numbers(claim, sentences):
        in_source = {n.replace(",", "") for s in sentences for n in numbers(s)}
        return [n for n in numbers(claim) if n.replace(",", "") not in in_source]
  q4: |
    def verdict(claim, sentences, threshold=0.7):
        too_low = support(claim, sentences) < threshold
        if too_low or missing_numbers(claim, sentences):
            return "not found"
        best_sentence = sentences[evidence(claim, sentences, 1)[0]]
        in_claim = any(w in NEGATIONS for w in tokenize(claim))
        in_best = any(w in NEGATIONS for w in tokenize(best_sentence))
        return "contradicted" if in_claim != in_best else "supported"
  q5: |
    swapped = "The builder sued the county after the Elm Street bridge cracked."
    wrong_number = "Repairs will cost $9 million."
    false_alarm = "The county paid for new beams."
  q6: |
    from itertools import product

    def auc(faithful_scores, unfaithful_scores):
        pairs = list(product(faithful_scores, unfaithful_scores))
        higher = sum(a > b for a, b in pairs)
        ties = sum(a == b for a, b in pairs)
        return (higher + ties / 2) / len(pairs)
  q7: |
    from collections import Counter

    def error_rates(verdicts, faithful):
        given = Counter(verdicts)
        wrong = Counter(v for v, f in zip(verdicts, faithful) if (v == "supported") != f)
        return {v: wrong[v] / given[v] for v in given}
  q8: |
    def scores(texts):
        return [support(texts[i], sources[i]) for i in range(len(sources))]

    auc_foreign = auc(scores(claims), scores(foreign))
    auc_denied = auc(scores(claims), scores(denied))
  q9: |
    thresholds = [0.05 * k for k in range(1, 21)]
    groups = {"claims": claims, "foreign": foreign, "denied": denied}
    for label, texts in groups.items():
        shares = []
        for t in thresholds:
            results = [verdict(text, source, t) for text, source in zip(texts, sources)]
            shares.append(results.count("supported") / len(results))
        plt.plot(thresholds, shares, marker="o", label=label)
    plt.xlabel("threshold")
    plt.ylabel("share supported")
    plt.legend()
    plt.show()
  q10: |
    1. "The builder sued the county after the Elm Street bridge cracked" is false because the county
       sued the builder. The checker cannot see who did what to whom.
    2. "Repairs will cost $9 million" is false because the repairs cost $2.5 million. The checker
       only checks that the number is somewhere in the source.
    3. "The county paid for new beams" is true, but the checker cannot see that the negation belongs
       to another clause.

    The foreign AUC is much higher because a claim about another paper shares few words with the
    source, whereas a denied claim has almost the same words as the faithful one. The error rates
    may not hold for a chatbot's summaries because it paraphrases, and because the threshold was
    chosen on the same claims that it was tested on.
