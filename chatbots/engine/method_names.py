"""The names of the methods, importable without loading any model."""

RANKER_METHODS = ("best", "rules", "search", "paper", "paper-extended")
# Each generating method, and the trained network that serves it.
NETWORK_OF = {
    "nrm": "nrm",
    "enrg-uniform": "enrg-joint",
    "enrg-transition": "enrg-joint",
    "enrg-split": "enrg-split",
    "enrg-joint": "enrg-joint",
}
GENERATOR_METHODS = tuple(NETWORK_OF)
METHODS = RANKER_METHODS + GENERATOR_METHODS
DEFAULT_METHOD = "best"
DEFAULT_GENERATOR = "enrg-joint"
EXTRA_NETWORKS = ("nrm", "enrg-split")
