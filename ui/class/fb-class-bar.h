/* Says, above every workspace, whose plant the window shows. It is there only while a class is under way.
 *
 * Signals:
 *   returned ()   the class's page is wanted
 */
#pragma once

#include "ui/class/fb-class-watch.h"

/* @run_bar is the window's. It is out of use while the class's page is shown, since it is for none of the
 * plants there. */
GtkWidget *fb_class_bar_new (FbSession *session, GtkWidget *run_bar);
