"""The rules service: the only code that changes a battle.

`posting`, `muster` and `gm` are what people can do, and `sweep` is what beat does. Each goes through `lock_battle`,
which takes the lock and catches the battle up with the clock, and writes through `LockedBattle.append`.
"""
