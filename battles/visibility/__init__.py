"""What a viewer may know.

`access` decides who may open a campaign or a thread, `audience` who may read a post, and `battles` what they see of a
battle. The rest build one page's data from those.
"""
