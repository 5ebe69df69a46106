"""From characters to candidate senses: blocks, tokens, parts of speech, lemmas and multiword entries."""
