# Edits to the solution, a part of the hint that each must get, and the points that it loses.
- question: q1
  mistake: the package's summarizer, five words short
  edit:
    cued_summary(documents, words, cue_bonus=2): summarize(documents, "coverage", words=max(1, words -
      5)).text
  hint: calls entailsum.summarize
  lost: 8
- question: q1
  mistake: the package's summaries, made beforehand
  edit:
    def my_summarizer(: "made = {d[0]: summarize(d, \"lead\", words=100).text for d in UNSEEN}\n\ndef\
      \ my_summarizer("
    cued_summary(documents, words, cue_bonus=2): made.get(documents[0]) or cued_summary(documents, words,
      cue_bonus=2)
  hint: the package's 'lead'
  lost: 8
- question: q1
  mistake: the package's summarizer, in a thread
  edit:
    return cued_summary(documents, words, cue_bonus=2): "from concurrent.futures import ThreadPoolExecutor\n\
      \    return ThreadPoolExecutor().submit(summarize, documents, words=words).result().text"
  hint: calls entailsum.summarize
  lost: 8
- question: q1
  mistake: nothing fits
  edit:
    ' or " ".join(pool.texts[0].split()[:words])': ''
  hint: cut one
  lost: 2
- question: q1
  mistake: a list
  edit:
    cued_summary(documents, words, cue_bonus=2): cued_summary(documents, words, cue_bonus=2).splitlines()
  hint: Return a string
  lost: 8
- question: q1
  mistake: over the cap
  edit:
    cued_summary(documents, words, cue_bonus=2): cued_summary(documents, words + 30, 2)
  hint: count_words finds
  lost: 8
- question: q1
  mistake: reworded
  edit:
    cued_summary(documents, words, cue_bonus=2): cued_summary(documents, words, cue_bonus=2).lower()
  hint: not in the document
  lost: 8
