/* Tells a GUI test where things are and what they show. It needs GTK_A11Y=test.
 *
 * A question is a line on standard input. The answer, on standard output, is rows of tab-separated,
 * URI-escaped cells, then an empty line. A place is an X window and x, y, width and height in it.
 *
 *   widgets               for each mapped one: depth, type, name, text, flags, place
 *   frame                 no row, once each window has been laid out and drawn again
 *   waits                 for each session that awaits the engine: the us that an `advance` has to go
 *   forget-clicks         no row; the next click counts as a first one
 *   refusal               the words of the diagram's or the panel's callout, if it shows one
 *   locate NAME [PORT]    where an item, a port or a panel is drawn; in the active window first
 *   status                running, speed, time_us; no row unless a project is open
 *   page                  the names of the sheet, composite or panel in front, and of its instance
 *   items                 for each: name, x, y, selected
 *   properties NAME       for each of an instrument, a panel, a symbol or an alarm: key, value
 *   tag TAG               its canonical tag, stored value and live value, if the model has it
 */
#pragma once

#include <gtk/gtk.h>

/* Whether a test drives the program. What would go away by itself then stays, so that no test races it. */
gboolean fb_test_hook_is_wanted (void);

void fb_test_hook_start (GtkApplication *application);
