/* One crew's plant at a glance. Its controls use the actions of the board. */
#pragma once

#include "ui/class/fb-class-watch.h"

/* A card that @is_roomy names the objectives, and has buttons for what is in the menu of a small one. */
GtkWidget *fb_plant_card_new (FbClassWatch *watch, guint number, gboolean is_roomy);

void fb_plant_card_show (GtkWidget *card, const FbClassPlant *plant);

/* Keeps in @box an icon for each of the first @most objectives of @score, which may be NULL. If @box is
 * vertical, each has its title. */
void fb_show_objectives (GtkWidget *box, const FbScore *score, guint most);

/* Whether @user has a station at @plant. */
gboolean fb_is_present (const FbClassPlant *plant, const char *user);
