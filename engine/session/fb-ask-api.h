/* The questions of a script, which has no replica and so goes by names. Any role may ask them. */
#pragma once

/* It takes no request, and gives "s": the commands that make the model. Below instructor, that has no lessons
 * and no catalogue. */
#define FB_ASK_MODEL "model"

/* It takes "(as)", the tags, and gives the time and for each tag, all of that moment:
 *   u  the ID and
 *   s  the port of its FbRef, or ""
 *   d  its value
 *   u  its FbQuality */
#define FB_ASK_VALUES "values"
#define FB_VALUES_TYPE "(xa(usdu))"
#define FB_MAX_ASKED_VALUES 10000

/* It takes "(xu)": the number of an event, and how many of those after it are wanted. It gives whether there
 * are more, and of those that the role may see, oldest first:
 *   x  its number, which rises through the log
 *   s  its kind, such as "edit"
 *   x  its time on the simulation clock
 *   x  its time since 1970, UTC
 *   s  the user, or ""
 *   s  the present name of what it is about, or ""
 *   s  its text */
#define FB_ASK_LOG "log"
#define FB_LOG_TYPE "(ba(xsxxsss))"
#define FB_MAX_ASKED_EVENTS 5000
