"""Plane D, the review protocol and the assertions.

A build copies this package into the home, where it runs on a bare Python 3.10. So it imports only
the standard library, markdown-it-py and, relatively, itself.
"""
