"""Linked battles: a unit leaves one battle, the parent, while another, the child, decides its fate.

Locks go one way only: a parent's visitor may lock its children, and a child's never locks its parent. So a child does
not send its result; the parent fetches it.
"""
