/* What the forms of Tune and Fit are made of. Each appends what it makes to @box. */
#pragma once

#include "ui/lessons/fb-name-entry.h"

/* Puts the controls of a new row in @row, a vertical box. */
typedef void (*FbFillFunc) (GtkWidget *row, gpointer user_data);

/* Rows that can be added and removed, up to @most. Its children are the rows, which are named @name-1,
 * @name-2 and so on. @add_label is the tooltip of the button, which is named @name-add. */
GtkWidget *fb_add_rows (GtkWidget *box, const char *name, const char *title, const char *add_label,
                        guint most, FbFillFunc fill, gpointer user_data);

/* Returns the new row, or NULL if it is full. */
GtkWidget *fb_rows_add (GtkWidget *rows);
void fb_rows_clear (GtkWidget *rows);

/* A box for a control, under @label. It is named @name. */
GtkWidget *fb_add_field (GtkWidget *box, const char *name, const char *label);

/* The same with its control, which is returned. */
GtkWidget *fb_add_tag_field (GtkWidget *box, const char *name, const char *label, FbSession *session,
                             FbNames names);
GtkWidget *fb_add_number_field (GtkWidget *box, const char *name, const char *label, const char *placeholder);
GtkWidget *fb_add_count_field (GtkWidget *box, const char *name, const char *label, double value, double most,
                               double step);

/* The second takes a reference to @texts, a GtkStringList. */
GtkDropDown *fb_add_choice_field (GtkWidget *box, const char *name, const char *label,
                                  const char *const *choices);
GtkDropDown *fb_add_list_field (GtkWidget *box, const char *name, const char *label, GtkStringList *texts);

/* The control of the field of that @name within @row. */
gpointer fb_find_field (GtkWidget *row, const char *name);

/* These are for a field that is an entry. The first returns: (transfer full). */
char *fb_dup_field (GtkWidget *row, const char *name);
void fb_set_field (GtkWidget *row, const char *name, const char *text);

/* Takes a duration too. An empty field leaves @value as it is, and is refused if that is NAN. A refusal gives
 * the field the focus. */
gboolean fb_read_field (GtkWidget *row, const char *name, double *value, GError **error);
