"""What the room accepts. docs/classroom.md states these numbers."""

STUDENTS = 400
NAME_LENGTH = 30
MESSAGE_BYTES = 1024
MESSAGES_PER_SECOND = 5
MESSAGE_BURST = 20
CONNECTIONS = 450  # Windows lets one thread watch 512 sockets
HIGHEST_BID = 10  # times the highest value


class Refusal(ValueError):
    """The room says no. The text is written for the student or lecturer who asked."""
