"""The receiver's limits. The command line imports this module for its defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReceiverLimits:
    """The limits of `inputframe collect`, and of the receiver in `inputframe play`."""

    max_report_megabytes: float = 32
    max_disk_megabytes: float = 2048
    #: For each client address. A classroom, or every client of a proxy, shares one address.
    max_requests_per_minute: int = 1200
    #: The longest interval in which a client may send no data.
    timeout_seconds: float = 10
