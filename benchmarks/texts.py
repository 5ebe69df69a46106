"""Writes the benchmark's texts, from NLTK's corpora: python benchmarks/texts.py FOLDER

No model was trained or tuned on any of them.
"""

import random
import re
import sys
from pathlib import Path

from nltk import corpus

NOVELISTS = ("austen", "carroll", "chesterton", "edgeworth", "melville")
MIXED = """gutenberg reuters movie_reviews abc state_union inaugural webtext sentence_polarity subjectivity pros_cons
    product_reviews_2""".split()


def shuffled(texts):
    """In passages, so that any opening stretch is like the whole."""
    passages = [passage for text in texts for passage in re.findall(r"(?s).{1,6000}[^\n]*", text)]
    random.Random(0).shuffle(passages)
    return "\n\n".join(passages).replace("\r", "").replace("\0", "")


def files(name, wanted=lambda _: True):
    reader = getattr(corpus, name)
    return [reader.raw(file) for file in reader.fileids() if wanted(file)]


def chat():
    """A message a line."""
    posts = [post.text for post in corpus.nps_chat.xml_posts() if post.get("class") != "System"]
    tweets = corpus.twitter_samples.strings(["negative_tweets.json", "positive_tweets.json"])
    messages = [" ".join(message.split()) for message in (*posts, *tweets)]
    random.Random(0).shuffle(messages)
    return "\n".join(messages)


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(exist_ok=True)
    for kind, text in {
        "mixed": shuffled(text for name in MIXED for text in files(name)),
        "novels": shuffled(files("gutenberg", lambda file: file.startswith(NOVELISTS))),
        "technical": shuffled(files("abc", lambda file: file == "science.txt")),
        "chat": chat(),
    }.items():
        (folder / f"{kind}.txt").write_text(text, encoding="utf-8")
        print(kind, f"{len(text.split()):,} words")
