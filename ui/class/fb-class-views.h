/* The parts of the class's page. Each keeps the watch that it is given, and follows it. */
#pragma once

#include "ui/class/fb-class-watch.h"

/* The choice of a lesson and of the crews, and the start. */
GtkWidget *fb_class_setup_new (FbClassWatch *watch);

/* A card for each plant, and the orders for all. It has these actions, whose first number is a plant or
 * FB_CLASS_ALL:
 *   class.look u        class.give (us), with command text
 *   class.fail u        class.inject (us), with the name of a malfunction
 *
 * Signals:
 *   looked ()   the station has come to a crew's plant
 */
GtkWidget *fb_class_board_new (FbClassWatch *watch);

/* How each crew of the class that has ended did. */
GtkWidget *fb_class_results_new (FbClassWatch *watch);

/* Appends to @box the bar at the top of each of these, with a button for class.leave. Returns the bar. */
GtkWidget *fb_add_class_head (GtkWidget *box, GtkWidget **title, GtkWidget **subtitle);
