# Model-written answers by invented students, each in another style. None is a copy.
usual:
  q1: |
    def redundancy(matrix, chosen):
        if len(chosen) < 2:
            return 0
        return np.mean([max(matrix[i, j] for i in chosen if i != j) for j in chosen])
  q2: |
    def support(matrix, document):
        reports = np.unique(document)
        result = np.zeros(len(document))
        if len(reports) == 1:
            return result
        for j in range(len(document)):
            votes = [matrix[document == r, j].max() for r in reports if r != document[j]]
            result[j] = np.mean(votes)
        return result
  q3: |
    def mmr(relevance, matrix, lengths, cap, balance):
        chosen, room = [], cap
        while fitting := [j for j in range(len(matrix)) if j not in chosen and lengths[j] <= room]:
            said_already = matrix[chosen].max(axis=0, initial=0)
            value = balance * relevance - (1 - balance) * said_already
            chosen.append(max(fitting, key=lambda j: value[j]))
            room -= lengths[chosen[-1]]
        return chosen
  q4: |
    def pyramid(chosen, fact, document):
        if len(chosen) == 0:
            return 0
        weights = {f: len(set(document[fact == f])) for f in set(fact)}
        earned = sum(weights[f] for f in set(fact[chosen]))
        best = sum(sorted(weights.values(), reverse=True)[: len(chosen)])
        return earned / best
  q5: |
    relevance = support(matrix, document)
    summary = mmr(relevance, matrix, lengths, 60, 0.5)
    summary_score = pyramid(summary, fact, document)
  q6: |
    spam = ["Buy cheap watches today."] * 15
    shared = "Trains stop tonight."
    reports = [
        ["Red apples grow here.", "Red apples taste sweet.", shared],
        ["Old dogs sleep often.", "Old dogs bark less.", shared],
        ["Small boats sail east.", "Small boats leak badly.", shared],
    ]
  q8: |
    I would choose 0.5, where the pyramid score is highest. At 1 there is no charge for repeating, so
    the summary states the same fact several times. At 0 relevance is ignored, so it picks unrelated
    sentences. Support would resist my spam, because a sentence gets no vote from its own report. If
    it were sent as five reports, they would vote for each other. A short intermediate length can lose
    a fact that is minor in each report but common to all. Two steps are still faster on many documents.
usual_too:
  q1: |
    def redundancy(matrix, chosen):
        if len(chosen) < 2:
            return 0.0
        sub = matrix[np.ix_(chosen, chosen)].copy()
        np.fill_diagonal(sub, 0)
        return sub.max(axis=0).mean()
  q2: |
    def support(matrix, document):
        scores = []
        for j in range(len(matrix)):
            others = [d for d in set(document) if d != document[j]]
            votes = [matrix[document == d, j].max() for d in others]
            scores.append(np.mean(votes) if votes else 0.0)
        return np.array(scores)
  q3: |
    def mmr(relevance, matrix, lengths, cap, balance):
        chosen = []
        used = 0
        while True:
            candidates = [j for j in range(len(lengths)) if j not in chosen and used + lengths[j] <= cap]
            if not candidates:
                return chosen
            def score(j):
                return balance * relevance[j] - (1 - balance) * max((matrix[i, j] for i in chosen), default=0)
            best = max(candidates, key=score)
            chosen.append(best)
            used += lengths[best]
  q4: |
    def pyramid(chosen, fact, document):
        if not len(chosen):
            return 0.0
        weight = {f: len(set(document[fact == f])) for f in np.unique(fact)}
        got = sum(weight[f] for f in {fact[i] for i in chosen})
        top = sorted(weight.values(), reverse=True)[: len(chosen)]
        return got / sum(top)
  q5: |
    relevance = support(matrix, document)
    summary = mmr(relevance, matrix, lengths, 60, 0.5)
    summary_score = pyramid(summary, fact, document)
  q6: |
    spam = ["Click here for prizes."] * 14
    reports = [
        ["Prices rose again yesterday.", "Prices rose sharply overall.", "Schools are closed."],
        ["Snow covered northern roads.", "Snow covered several farms.", "Schools are closed."],
        ["Police warned all drivers.", "Police warned local walkers.", "Schools are closed."],
    ]
  q8: |
    1. About 0.5. With a balance of 1 the summary repeats the same fact, and with 0 it ignores relevance
       and picks whatever is least like the summary so far.
    2. Yes, because a sentence gets no vote from its own report. As five reports the copies would vote
       for each other and get a high support.
    3. If the intermediate length is too short, a fact that is minor in each report but common to all of
       them is lost. But 2-step keeps the matrices small, and gives every report a share.
loops:
  q1: |
    def redundancy(matrix, chosen):
        total = 0
        for j in chosen:
            most = 0
            for i in chosen:
                if i != j and matrix[i][j] > most:
                    most = matrix[i][j]
            total += most
        return round(total / max(len(chosen), 1), 3)
  q2: |
    def support(matrix, document):
        n = len(document)
        out = np.zeros(n)
        for j in range(n):
            vote = {}
            for i in range(n):
                if document[i] != document[j]:
                    vote[document[i]] = max(vote.get(document[i], 0), matrix[i][j])
            if vote:
                out[j] = sum(vote.values()) / len(vote)
        return out
  q3: |
    def mmr(relevance, matrix, lengths, cap, balance):
        chosen, room = [], cap
        while fitting := [j for j in range(len(matrix)) if j not in chosen and lengths[j] <= room]:
            said_already = matrix[chosen].max(axis=0, initial=0)
            value = balance * relevance - (1 - balance) * said_already
            chosen.append(max(fitting, key=lambda j: value[j]))
            room -= lengths[chosen[-1]]
        return chosen
  q4: |
    def pyramid(chosen, fact, document):
        who = {}
        for f, d in zip(fact, document):
            who.setdefault(f, set()).add(d)
        sizes = sorted(len(s) for s in who.values())[::-1]
        if chosen == []:
            return 0
        return sum(len(who[f]) for f in set(fact[i] for i in chosen)) / sum(sizes[:len(chosen)])
  q5: |
    relevance = support(matrix, document)
    summary = mmr(relevance, matrix, lengths, 60, 0.5)
    summary_score = round(pyramid(summary, fact, document), 2)
  q6: |
    spam = 15 * ["Vote for Bob."]
    reports = [["a b c", "a b d", "x y z"], ["e f g", "e f h", "x y z"], ["i j k", "i j l", "x y z"]]
  q8: |
    The middle is best. One end says the flood three times and the other end gives trivia. My spam is
    one report so nobody else confirms it, but five of them would look like five newspapers. Cutting
    each report down first throws away the shared sentence, so keep more, although it is slower.
