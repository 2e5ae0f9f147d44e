from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB and two passes, on one thread: a crowd signs up on two cores."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
