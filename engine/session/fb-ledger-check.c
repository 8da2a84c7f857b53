/* Whether a later edit of another user has taken away what some commands rest on. */
#include "engine/commands/fb-names.h"
#include "engine/session/fb-ledger-private.h"

#include <glib/gi18n-lib.h>

/* ---- What a claim rests on ---- */

typedef struct
{
  GHashTable *aspects; /* from an ID to those that nobody else may have changed */
  GHashTable *names;   /* that must still mean what they did */
  GHashTable *parents; /* IDs that nobody else may have put anything in */
  GHashTable *dropped; /* names that nobody else may have come to mention */
} Footing;

static Footing
make_footing (void)
{
  return (Footing){ g_hash_table_new (NULL, NULL), fb_name_table_new (g_free, NULL),
                    g_hash_table_new (NULL, NULL), fb_name_table_new (g_free, NULL) };
}

static void
clear_footing (Footing *self)
{
  g_hash_table_unref (self->aspects);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->parents);
  g_hash_table_unref (self->dropped);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Footing, clear_footing)

/* The item's name in NAME, NAME.port or a mention of either. */
static char *
dup_item_name (const char *word)
{
  word += *word == '@';
  return g_strndup (word, strcspn (word, "."));
}

static void
rest_on_name (Footing *self, const FbModel *model, FbId id)
{
  const FbItem *item = fb_model_get (model, id);

  if (item != NULL)
    g_hash_table_add (self->names, g_strdup (item->name));
}

/* If a name has passed to another item or to none, a command that uses it may well be accepted. */
static void
rest_on_new_names (Footing *self, const FbModel *model, const FbItem *before, const FbItem *after)
{
  g_auto (GStrv) mentions = after->n_properties > 0 ? fb_item_list_names (after) : NULL;
  g_auto (GStrv) old_mentions = mentions != NULL && before != NULL ? fb_item_list_names (before) : NULL;

  if (before == NULL || before->parent != after->parent)
    rest_on_name (self, model, after->parent);
  for (int i = 0; i < after->n_bindings; i++)
    if (before == NULL || i >= before->n_bindings || before->bindings[i].to.id != after->bindings[i].to.id)
      rest_on_name (self, model, after->bindings[i].to.id);
  for (guint i = 0; mentions != NULL && mentions[i] != NULL; i++)
    if (old_mentions == NULL || !g_strv_contains ((const char *const *) old_mentions, mentions[i]))
      g_hash_table_add (self->names, dup_item_name (mentions[i]));
}

static void
rest_on_changes (Footing *self, const FbEdit *edit)
{
  const FbChanges *changes = fb_edit_get_changes (edit);

  if (changes->settings_changed)
    g_hash_table_insert (self->aspects, GUINT_TO_POINTER (SETTINGS_ID), GUINT_TO_POINTER (SUBSTANCE));
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      g_hash_table_insert (self->aspects, GUINT_TO_POINTER (change->id),
                           GUINT_TO_POINTER (fb_change_get_aspects (change)));
      if (change->after != NULL)
        rest_on_new_names (self, fb_edit_get_model (edit), change->before, change->after);
      if (fb_change_loses_name (change))
        g_hash_table_add (self->dropped, g_strdup (change->before->name));
    }
}

static FbId
read_id (const char *word)
{
  return (FbId) MIN (g_ascii_strtoull (word, NULL, 10), G_MAXUINT32);
}

/* An undo step puts back whole items, even those that another has made just as they were. */
static void
rest_on_step (Footing *self, const FbClaim *claim)
{
  for (const FbCommand *command = claim->commands; command < claim->commands + claim->n_commands; command++)
    if (command->verb == FB_VERB_DROP || command->verb == FB_VERB_OPTION)
      g_hash_table_insert (
          self->aspects,
          GUINT_TO_POINTER (command->verb == FB_VERB_DROP ? read_id (command->args[0]) : SETTINGS_ID),
          GUINT_TO_POINTER (PLACE | SUBSTANCE));
}

/* Its users and what is in it may be why it cannot go, or change. */
static void
rest_on_item (Footing *self, FbId id, const FbItem *item)
{
  if (!g_hash_table_add (self->parents, GUINT_TO_POINTER (id)))
    return;
  g_hash_table_insert (self->aspects, GUINT_TO_POINTER (id), GUINT_TO_POINTER (SUBSTANCE));
  for (guint i = 0; item != NULL && i < item->n_users; i++)
    g_hash_table_insert (self->aspects, GUINT_TO_POINTER (item->users[i]), GUINT_TO_POINTER (SUBSTANCE));
}

static void
rest_on_word (Footing *self, const FbModel *model, const char *word)
{
  char *name = dup_item_name (word);
  const FbItem *item = fb_model_find (model, name);

  if (item != NULL)
    rest_on_item (self, item->id, item);
  g_hash_table_add (self->names, name);
}

/* The second word of a module is its algorithm, and the first module of an algorithm is named after that. */
static void
rest_on_command (Footing *self, const FbModel *model, const FbCommand *command)
{
  for (int i = 0; i < command->n_args; i++)
    if (command->verb == FB_VERB_DROP)
      rest_on_item (self, read_id (command->args[i]), fb_model_get (model, read_id (command->args[i])));
    else if (command->verb == FB_VERB_MODULE && i == 1)
      g_hash_table_add (self->names, g_strdup (command->args[i]));
    else
      rest_on_word (self, model, command->args[i]);
  for (int i = 0; i < command->n_pairs; i++)
    rest_on_word (self, model, command->pairs[i].value);
}

/* ---- Checking ---- */

/* Returns: (transfer container): of Record, the latest first. */
static GPtrArray *
list_rivals (const FbLedger *self, const FbClaim *claim)
{
  g_autoptr (GHashTable) reverted = g_hash_table_new (g_int64_hash, g_int64_equal);
  GPtrArray *rivals = g_ptr_array_new ();

  for (const GList *link = self->records.head; link != NULL; link = link->next)
    {
      FbLedgerEntry *entry = &((Record *) link->data)->entry;

      if (entry->revision <= claim->revision)
        break;
      if (g_str_equal (entry->user, claim->user) || g_hash_table_contains (reverted, &entry->step))
        continue;
      if (claim->kind == FB_CLAIM_UNDO && entry->reverted > claim->revision)
        g_hash_table_add (reverted, &entry->reverted);
      else if (claim->kind == FB_CLAIM_AMEND || !entry->is_placing)
        g_ptr_array_add (rivals, link->data);
    }
  return rivals;
}

static gboolean
mentions_any (const FbItem *item, GHashTable *names)
{
  g_auto (GStrv) mentions =
      item->n_properties > 0 && g_hash_table_size (names) > 0 ? fb_item_list_names (item) : NULL;

  for (guint i = 0; mentions != NULL && mentions[i] != NULL; i++)
    {
      g_autofree char *name = dup_item_name (mentions[i]);

      if (g_hash_table_contains (names, name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
undermines (const Touch *touch, const FbItem *item, const Footing *footing)
{
  if ((GPOINTER_TO_UINT (g_hash_table_lookup (footing->aspects, GUINT_TO_POINTER (touch->id))) &
       touch->aspects) != 0)
    return TRUE;
  if (touch->lost_name != NULL && g_hash_table_contains (footing->names, touch->lost_name))
    return TRUE;
  return item != NULL && (touch->aspects & SUBSTANCE) != 0 &&
         (g_hash_table_contains (footing->parents, GUINT_TO_POINTER (item->parent)) ||
          mentions_any (item, footing->dropped));
}

/* @name may be NULL. */
static gboolean
refuse (const FbClaim *claim, const Record *rival, const char *name, GError **error)
{
  g_autofree char *what = name != NULL ? g_strdup_printf (_ ("%s has changed “%s” meanwhile, by: %s"),
                                                          rival->entry.user, name, rival->entry.summary)
                                       : g_strdup_printf (_ ("%s has changed the model meanwhile, by: %s"),
                                                          rival->entry.user, rival->entry.summary);

  g_set_error (error, FB_ERROR, FB_ERROR_OVERTAKEN,
               claim->kind == FB_CLAIM_UNDO ? _ ("That would spoil another’s work. %s")
                                            : _ ("Another edit came first. %s"),
               what);
  return FALSE;
}

/* An item that @edit deletes is named as it was. @edit may be NULL. */
static gboolean
check_rivals (const GPtrArray *rivals, const FbClaim *claim, const Footing *footing, const FbModel *model,
              const FbEdit *edit, GError **error)
{
  for (guint r = 0; r < rivals->len; r++)
    {
      const Record *rival = g_ptr_array_index (rivals, r);

      for (const Touch *touch = rival->touches; touch < rival->touches + rival->n_touches; touch++)
        {
          const FbItem *item = fb_model_get (model, touch->id);

          if (!undermines (touch, item, footing))
            continue;
          if (edit != NULL)
            item = fb_edit_get_old (edit, touch->id);
          return refuse (claim, rival,
                         touch->lost_name != NULL ? touch->lost_name
                         : item != NULL           ? item->name
                                                  : NULL,
                         error);
        }
    }
  return TRUE;
}

static gboolean
check_memory (const FbLedger *self, const FbClaim *claim, GError **error)
{
  const Forgotten *other = &self->forgotten[g_strcmp0 (self->forgotten[0].user, claim->user) == 0 ? 1 : 0];

  if (other->revision <= claim->revision)
    return TRUE;
  g_set_error (error, FB_ERROR, FB_ERROR_OVERTAKEN,
               _ ("%s has changed the model meanwhile, and too much has happened since to tell what."),
               other->user);
  return FALSE;
}

gboolean
fb_ledger_check (const FbLedger *self, const FbClaim *claim, const FbEdit *edit, GError **error)
{
  g_autoptr (GPtrArray) rivals = list_rivals (self, claim);
  g_auto (Footing) footing = make_footing ();

  if (rivals->len > 0)
    rest_on_changes (&footing, edit);
  if (rivals->len > 0 && claim->kind == FB_CLAIM_UNDO)
    rest_on_step (&footing, claim);
  return check_rivals (rivals, claim, &footing, fb_edit_get_model (edit), edit, error) &&
         check_memory (self, claim, error);
}

void
fb_ledger_blame (const FbLedger *self, const FbClaim *claim, const FbModel *model, GError **error)
{
  g_autoptr (GPtrArray) rivals = list_rivals (self, claim);
  g_auto (Footing) footing = make_footing ();
  GError *blame = NULL;

  for (guint i = 0; rivals->len > 0 && i < claim->n_commands; i++)
    rest_on_command (&footing, model, &claim->commands[i]);

  /* An undo step fits the model that it was made for, so only another edit can be in its way. */
  if (check_rivals (rivals, claim, &footing, model, NULL, &blame) && check_memory (self, claim, &blame) &&
      claim->kind == FB_CLAIM_UNDO && rivals->len > 0)
    refuse (claim, g_ptr_array_index (rivals, 0), NULL, &blame);
  if (blame == NULL)
    return;
  g_clear_error (error);
  g_propagate_error (error, blame);
}
