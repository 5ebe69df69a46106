"""The figures of Vasilescu, Langlais and Lapalme (2004), on Senseval-2 with WordNet 1.7.1."""

WINDOWS = (2, 3, 8, 10, 25)
PRECISION = {  # table 1: def, nopos
    "lesk": (42.64, 42.96, 43.21, 43.29, 42.39),
    "lesk+weighted": (39.29, 39.41, 41.21, 40.76, 41.49),
    "lesk+lc": (58.38, 58.22, 56.18, 55.65, 53.90),
    "slesk": (58.18, 57.20, 54.67, 53.28, 50.47),
    "slesk+weighted": (56.67, 55.49, 51.08, 49.25, 44.39),
    "slesk+lc": (59.08, 59.12, 58.43, 58.26, 57.41),
    "bayes": (57.60, 58.00, 56.80, 57.60, 58.50),
}
RECALL = {
    "lesk": (42.26, 42.58, 42.82, 42.90, 42.01),
    "lesk+weighted": (38.94, 39.06, 40.84, 40.40, 41.12),
    "lesk+lc": (57.86, 57.70, 55.68, 55.16, 53.42),
    "slesk": (57.66, 56.69, 54.19, 52.81, 50.02),
    "slesk+weighted": (56.17, 54.99, 50.63, 48.81, 44.00),
    "slesk+lc": (58.55, 58.59, 57.91, 57.74, 56.89),
    "bayes": (57.30, 57.70, 56.60, 57.30, 58.30),
}
RISKS = {  # table 2: (R+, R-)
    "slesk": ((3.5, 3.3), (3.9, 4.7), (6.0, 9.3), (6.5, 11.2), (7.8, 15.3)),
    "slesk+weighted": ((3.5, 4.8), (3.9, 6.4), (5.9, 12.8), (6.4, 15.2), (7.8, 21.3)),
    "slesk+lc": ((1.1, 0.2), (1.2, 0.2), (1.7, 1.3), (1.7, 1.5), (1.9, 2.5)),
}
BY_POS = {  # table 3: (precision, recall)
    "slesk+lc": {"apos": (61.9, 61.3), "rali": (60.5, 59.9), "nopos": (59.1, 58.6)},
    "first": {"apos": (61.9, 61.3), "rali": (60.4, 59.9), "nopos": (57.99, 57.62)},
}
ORACLE = {  # table 4: (first sense, oracle), in F1
    ("senseval2", "nopos"): (57.8, 61.0),
    ("senseval2", "apos"): (61.6, 68.3),
    ("semcor-test", "nopos"): (66.3, 70.5),
    ("semcor-test", "apos"): (73.0, 76.0),
}
BEST_SUPERVISED = 69.0  # precision of the best Senseval-2 entry
