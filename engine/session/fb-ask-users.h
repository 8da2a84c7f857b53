/* The questions that manage the users of the project. Instructors may list them; the rest is for engineers.
 */
#pragma once

/* A user:
 *   s   the name
 *   u   the FbUserRole
 *   as  the subsystems that an operator is limited to; none for all */
#define FB_USER_TYPE "(suas)"

/* It takes no request, and gives "a" FB_USER_TYPE, in order of name. */
#define FB_ASK_USERS "users"

/* It takes FB_USER_TYPE, and gives "s": the token, which cannot be had again. */
#define FB_ASK_ADD_USER "add-user"

/* It takes "(s)", the name, and gives "()". */
#define FB_ASK_REMOVE_USER "remove-user"
