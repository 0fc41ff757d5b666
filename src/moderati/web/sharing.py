"""Where other devices can reach the server, if they can."""

from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def network_addresses() -> list[str]:
    """This computer's addresses on its local networks, the likeliest to be the Wi-Fi first."""
    import ifaddr  # a phone has none

    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(each) for each in found if not (each.is_global or each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))


@dataclass(slots=True)
class Sharing:
    origins: list[str] = field(default_factory=list)  # such as http://192.168.1.5:8000; none until it is shared
    start: Callable[[], None] | None = None  # begins to listen on the local network, and fills in `origins`
    public: str = ""  # on a phone alone, what links to the static site begin with
