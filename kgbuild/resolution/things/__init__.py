"""Which thing each phrase of a document stands for. `resolver` runs the steps in this order:

1. `passages` reads each phrase into a `Mention`, with its language's `things` module.
2. `names` joins the names of one thing, and `stated_aliases` those that the text calls the same.
3. `corrections` applies the user's table of `aliases`.
4. `references` settles descriptions, dropped subjects and, with `pronouns`, "she" and "it", by `salience`.
5. `speakers` settles "I" and "you" within `quotations`.
"""
