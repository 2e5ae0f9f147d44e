"""The rate limit that the chat page and the reply API share."""

from rest_framework.throttling import UserRateThrottle


class ChatThrottle(UserRateThrottle):
    """Counts for each account, or for each address of guests."""

    scope = "chat"
