"""One module a language, named by its code, that provides `resolver.Wording`."""
