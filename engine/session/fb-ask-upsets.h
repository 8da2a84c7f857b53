/* The question of what is overridden, failed or armed. It takes no request. */
#pragma once

#define FB_ASK_UPSETS "upsets"

/* For each, in the order given:
 *   u  its number, for `disarm`
 *   u  its FbActionKind: override, fail or arm
 *   s  its tag, or ""
 *   s  the command that would give it again
 *   s  its label, or ""
 *   x  when it begins or fires; -1 for `when`
 *   x  when it ends; -1 for never
 *   b  whether it is in force, and not only armed
 *   d  the variable's true value, while it is in force
 *   d  the value that it shows then
 * A malfunction that has run out is not listed. */
#define FB_UPSET_TYPE "(uusssxxbdd)"
