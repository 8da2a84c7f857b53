/* What a merge does to the project beyond what was chosen, read from a trial of its edit. */
#include "engine/exchange/fb-merge-private.h"
#include "engine/exchange/fb-variable-change.h"
#include "engine/model/fb-cut-wires.h"

#include <glib/gi18n-lib.h>

/* The inside of a composite that was replaced is wired as the chosen side has it. */
static void
warn_of_cut_wires (FbMerge *self, const FbChange *change)
{
  g_autoptr (GPtrArray) ports = fb_change_list_cut_ports (change);
  g_autofree char *names = NULL;

  if (ports->len == 0 || g_hash_table_contains (self->redrawn, GUINT_TO_POINTER (change->after->parent)))
    return;
  names = g_strjoinv (", ", (GStrv) ports->pdata);
  fb_proposal_add (
      self->proposal, FB_FINDING_WARNING, 0, change->after->name,
      g_dngettext (GETTEXT_PACKAGE, "It loses its wire at %s.", "It loses its wires at %s.", ports->len),
      names);
}

void
fb_merge_review (const FbEdit *edit, gpointer merge)
{
  FbMerge *self = merge;
  const GArray *changes = fb_edit_get_changes (edit)->items;

  for (guint i = 0; i < changes->len; i++)
    {
      const FbChange *change = &g_array_index (changes, FbChange, i);
      g_autofree char *warning = fb_variable_dup_live_warning (change->before, change->after);

      if (warning != NULL)
        fb_proposal_add (self->proposal, FB_FINDING_WARNING, 0, change->after->name, "%s", warning);
      warn_of_cut_wires (self, change);
    }
}
