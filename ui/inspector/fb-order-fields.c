/* A module's place in the order of execution. */
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-tree.h"
#include "engine/runtime/fb-order.h"
#include "ui/inspector/fb-forms.h"

#include <glib/gi18n-lib.h>

#define MOST_LINKS 12

/* A larger model is sorted only on request, since that must be done again after every edit. */
#define MOST_IDS_UNASKED 20000

static gboolean
command_move (GString *command, const FbEntry *entry, GError **error)
{
  const FbItem *module = entry->item;
  g_autoptr (GPtrArray) list =
      fb_model_list_ranked (entry->model, module->scope == FB_SCOPE_MEMBER ? module->parent : 0);
  gboolean earlier = g_str_equal (entry->text, "before");
  guint place = 0;

  g_ptr_array_find (list, module, &place);
  if (place == (earlier ? 0 : list->len - 1))
    return fb_refuse (error, earlier ? _ ("“%s” is the first already.") : _ ("“%s” is the last already."),
                      fb_name_get_local (module->name));
  fb_append_command (command, "reorder", module->name, NULL);
  fb_append_text (command, entry->text, ((FbItem *) list->pdata[earlier ? place - 1 : place + 1])->name);
  return TRUE;
}

typedef struct
{
  FbTurn *turns;
  guint count;
  GHashTable *loops; /* from a loop's number to a GArray of its modules' IDs */
} Order;

static void
order_free (gpointer data)
{
  Order *order = data;

  g_free (order->turns);
  g_hash_table_unref (order->loops);
  g_free (order);
}

static const Order *
get_order (FbForm *form, const FbModel *model)
{
  Order *order = fb_form_recall (form, "order");

  if (order)
    return order;
  order = g_new0 (Order, 1);
  order->turns = fb_order_number_modules (model);
  order->loops = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      gpointer loop = GUINT_TO_POINTER (order->turns[item->id].loop);

      order->count = MAX (order->count, order->turns[item->id].number);
      if (!loop || !fb_item_computes (item))
        continue;
      if (!g_hash_table_contains (order->loops, loop))
        g_hash_table_insert (order->loops, loop, g_array_new (FALSE, FALSE, sizeof (FbId)));
      g_array_append_val (g_hash_table_lookup (order->loops, loop), item->id);
    }
  return fb_form_keep (form, "order", order, order_free);
}

static void
declare_loop (FbForm *form, const FbModel *model, const GArray *loop, guint number, FbId own)
{
  g_autofree char *text = g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE, "It is in algebraic loop %u, of %u module, which is solved in each frame.",
          "It is in algebraic loop %u, of %u modules, which are solved together in each frame.", loop->len),
      number, loop->len);

  fb_form_text (form, "prose", text);
  for (guint i = 0; i < MIN (loop->len, MOST_LINKS); i++)
    if (g_array_index (loop, FbId, i) != own)
      fb_form_link (form, fb_model_get (model, g_array_index (loop, FbId, i))->name,
                    g_array_index (loop, FbId, i));
}

void
fb_declare_turn (FbForm *form, const FbModel *model, const FbItem *module)
{
  static const char *const moves[] = { "before", "after", NULL };
  const char *const move_labels[] = { _ ("Earlier"), _ ("Later"), NULL };
  FbId live = fb_form_get_live (form, (FbRef){ module->id }).id;
  gboolean listed = fb_model_get_settings (model)->listed;
  g_autofree char *place = NULL;
  const Order *order;
  FbTurn turn;

  if (fb_form_is_shared (form) || (!live && !listed))
    return;
  fb_form_heading (form, _ ("Execution Order"));
  if (fb_model_get_next_id (model) > MOST_IDS_UNASKED &&
      !fb_form_disclosure (form, "turn", _ ("Its Place and Its Loop"), NULL, FALSE))
    return;

  order = get_order (form, model);
  turn = order->turns[live];
  place = g_strdup_printf (C_ ("place in the order", "%u of %u"), turn.number, order->count);
  if (live)
    fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_READOUT,
                                         .key = "turn",
                                         .label = _ ("Runs as"),
                                         .value = turn.number ? place : _ ("It does not run"),
                                         .help = listed ? NULL : _ ("The wires decide it") });
  if (listed)
    fb_form_field (form, &(FbFieldSpec){ .kind = FB_EDITOR_BUTTONS,
                                         .key = "move",
                                         .label = _ ("Move"),
                                         .choices = moves,
                                         .labels = move_labels,
                                         .command = command_move });
  if (turn.loop)
    declare_loop (form, model, g_hash_table_lookup (order->loops, GUINT_TO_POINTER (turn.loop)), turn.loop,
                  live);
}
