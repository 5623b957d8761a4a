"""SRDF, for Korean (Nam, Hahm, Nam and Choi), with a learned step that attaches arguments to verbs."""
