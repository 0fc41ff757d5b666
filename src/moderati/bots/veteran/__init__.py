"""The veteran bot: the standard one, with wider searches, exact odds and short rollouts."""
