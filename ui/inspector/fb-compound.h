/* A control that is made of several, which together stand for one text, such as a condition.
 *
 * Signals:
 *   changed ()    one of its controls has changed
 *   activate ()   the entry should be sent: Enter was pressed, or a choice has made it whole
 */
#pragma once

#include <gtk/gtk.h>

#define FB_TYPE_COMPOUND (fb_compound_get_type ())
G_DECLARE_DERIVABLE_TYPE (FbCompound, fb_compound, FB, COMPOUND, GtkBox)

struct _FbCompoundClass
{
  GtkBoxClass parent_class;

  /* Returns: (transfer full): NULL with @error set, if something is missing or mistyped. */
  char *(*dup_text) (FbCompound *self, GError **error);
  void (*set_text) (FbCompound *self, const char *text);

  /* Shows the controls that suit what is chosen. May be NULL. */
  void (*arrange) (FbCompound *self);
};

char *fb_compound_dup_text (FbCompound *self, GError **error);
void fb_compound_set_text (FbCompound *self, const char *text);

/* ---- For subclasses ---- */

/* Appends @control to @box, names it, and follows it: an entry, a drop-down list or a toggle button. With no
 * @box it is in place already. Returns @control. */
GtkWidget *fb_compound_add (FbCompound *self, GtkWidget *box, GtkWidget *control, const char *name,
                            const char *label);

/* An entry that is @chars wide. */
GtkWidget *fb_compound_add_entry (FbCompound *self, GtkWidget *box, const char *name, const char *label,
                                  int chars);

/* What is typed in @entry as a word of the command language, which may be empty. Returns: (transfer full). */
char *fb_compound_dup_word (GtkWidget *entry, GError **error);

/* The other way round. @word may be NULL. */
void fb_compound_show_word (GtkWidget *entry, const char *word);
