"""A play-by-email game server.

Programs may import `pbm.boards` (the plugin contract) and its public modules. Whatever has a
leading underscore anywhere in its dotted name is private, and may change in any release.
"""
