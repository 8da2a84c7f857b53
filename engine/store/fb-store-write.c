/* The model, into its tables. */
#include "engine/model/fb-offer.h"
#include "engine/store/fb-store-private.h"

static void
insert_settings (FbStore *self, const FbModel *model)
{
  const FbSettings *settings = fb_model_get_settings (model);

  fb_store_run (
      self,
      "REPLACE INTO settings (rowid, step_us, ordering, rounds, seed, last_id) VALUES (1, ?, ?, ?, ?, ?)",
      "isiii", settings->step_us, settings->listed ? "listed" : "flow", (gint64) settings->rounds,
      (gint64) settings->seed, (gint64) fb_model_get_next_id (model) - 1);
}

static void
insert_variable (FbStore *self, const FbItem *item)
{
  g_autofree char *flags = fb_flags_to_string (item->variable.flags);

  fb_store_run (self, "INSERT INTO variables VALUES (?, ?, ?, ?, ?, ?, ?, ?)", "isdsddss", (gint64) item->id,
                fb_type_name (item->variable.type), item->variable.value, item->variable.unit,
                item->variable.low, item->variable.high, flags, fb_role_name (item->variable.role));
}

/* A project gets the table with its first module of a library. */
static void
insert_datasheet (FbStore *self, FbId module, const FbDatasheet *sheet)
{
  fb_store_run (self,
                "CREATE TABLE IF NOT EXISTS datasheets (key TEXT PRIMARY KEY, algorithm TEXT NOT NULL,"
                " text TEXT NOT NULL)",
                "");
  fb_store_run (self, "INSERT OR IGNORE INTO datasheets VALUES (?, ?, ?)", "sss", sheet->key, sheet->name,
                sheet->text);
  fb_store_run (self, "INSERT INTO options VALUES (?, '" FB_DATASHEET_KEY "', ?)", "is", (gint64) module,
                sheet->key);
}

static const FbDatasheet *
get_datasheet (const FbItem *item)
{
  return item != NULL && item->kind == FB_ITEM_MODULE ? fb_shape_get_datasheet (item->module.shape) : NULL;
}

static void
delete_unused_datasheets (FbStore *self, const GArray *changes)
{
  gboolean has_let_go = FALSE;

  for (guint i = 0; i < changes->len; i++)
    {
      const FbChange *change = &g_array_index (changes, FbChange, i);

      has_let_go |= get_datasheet (change->before) != NULL &&
                    get_datasheet (change->before) != get_datasheet (change->after);
    }
  if (has_let_go && fb_store_has_datasheets (self))
    fb_store_run (
        self,
        "DELETE FROM datasheets WHERE key NOT IN (SELECT text FROM options WHERE name = '" FB_DATASHEET_KEY
        "')",
        "");
}

static void
insert_module (FbStore *self, const FbItem *item)
{
  const FbShape *shape = item->module.shape;
  gint64 id = item->id;

  fb_store_run (self, "INSERT INTO modules VALUES (?, ?, nullif (?, 0), nullif (?, 0), ?, nullif (?, 0), ?)",
                "isiiiis", id, shape->algorithm->name, item->module.step_us, (gint64) shape->count,
                (gint64) item->module.disabled, (gint64) item->module.rank, item->module.stream);
  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbBinding *binding = &item->bindings[p];

      if (binding->to.id != 0 || binding->is_own || binding->value != shape->ports[p].preset)
        fb_store_run (self, "INSERT INTO ports VALUES (?, ?, ?, nullif (?, 0), ?)", "isdis", id,
                      shape->ports[p].name, binding->to.id != 0 ? NAN : binding->value,
                      (gint64) binding->to.id, g_quark_to_string (binding->to.port));
    }
  for (int i = 0; item->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    if (item->module.options[i] != NULL)
      fb_store_run (self, "INSERT INTO options VALUES (?, ?, ?)", "iss", id,
                    shape->algorithm->options[i].name, item->module.options[i]);
  if (get_datasheet (item) != NULL)
    insert_datasheet (self, item->id, get_datasheet (item));
}

static void
insert_list (FbStore *self, const FbItem *item)
{
  if (item->kind == FB_ITEM_TREND)
    fb_store_run (self, "INSERT INTO trends VALUES (?, ?)", "ii", (gint64) item->id, item->trend.span_us);
  for (int i = 0; i < item->n_bindings; i++)
    fb_store_run (self, "INSERT INTO pens VALUES (?, ?, ?, ?)", "iiis", (gint64) item->id, (gint64) i + 1,
                  (gint64) item->bindings[i].to.id, g_quark_to_string (item->bindings[i].to.port));
}

/* All else about a part follows from its member. */
static void
insert_part (FbStore *self, const FbItem *item)
{
  fb_store_run (self, "INSERT INTO items (id, kind, name) VALUES (?, 'part', ?)", "is", (gint64) item->id,
                item->name);
  if (item->kind == FB_ITEM_MODULE && item->module.stream != NULL)
    fb_store_run (self, "INSERT INTO parts VALUES (?, ?)", "is", (gint64) item->id, item->module.stream);
}

static void
insert_item (FbStore *self, const FbItem *item)
{
  if (item->scope == FB_SCOPE_PART)
    {
      insert_part (self, item);
      return;
    }

  fb_store_run (self, "INSERT INTO items VALUES (?, ?, ?, ?, ?, nullif (?, 0), ?, ?, nullif (?, 0), ?)",
                "issssiddis", (gint64) item->id, fb_item_kind_name (item->kind), item->name, item->desc,
                item->system, (gint64) (item->scope == FB_SCOPE_PLANT ? item->parent : 0), item->x, item->y,
                (gint64) item->flipped, item->route);
  for (int i = 0; i < item->n_properties; i++)
    fb_store_run (self, "INSERT INTO properties VALUES (?, ?, ?)", "iss", (gint64) item->id,
                  item->properties[i].key, item->properties[i].value);
  if (item->kind == FB_ITEM_VARIABLE)
    insert_variable (self, item);
  else if (item->kind == FB_ITEM_MODULE)
    insert_module (self, item);
  else if (fb_item_is_list (item))
    insert_list (self, item);
  else if (item->kind == FB_ITEM_NOTE)
    fb_store_run (self, "INSERT INTO notes VALUES (?, ?, nullif (?, 0))", "idd", (gint64) item->id,
                  item->note.width, item->note.height);
}

static void
delete_item (FbStore *self, FbId id)
{
  static const char *const statements[] = {
    "DELETE FROM items WHERE id = ?",   "DELETE FROM variables WHERE id = ?",
    "DELETE FROM modules WHERE id = ?", "DELETE FROM ports WHERE id = ?",
    "DELETE FROM options WHERE id = ?", "DELETE FROM notes WHERE id = ?",
    "DELETE FROM trends WHERE id = ?",  "DELETE FROM pens WHERE id = ?",
    "DELETE FROM parts WHERE id = ?",   "DELETE FROM properties WHERE id = ?",
  };

  for (guint i = 0; i < G_N_ELEMENTS (statements); i++)
    fb_store_run (self, statements[i], "i", (gint64) id);
}

void
fb_store_insert_model (FbStore *self, const FbModel *model)
{
  insert_settings (self, model);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    insert_item (self, item);
}

static void
mark_overtaken (FbStore *self, FbId id)
{
  fb_store_run (self, "REPLACE INTO overtaken VALUES (?)", "i", (gint64) id);
}

/* The state of these in the snapshot that the project resumes from would undo the edit. */
static void
insert_overtaken (FbStore *self, const FbEdit *edit)
{
  const GArray *changes = fb_edit_get_changes (edit)->items;
  const GArray *sets = fb_edit_get_sets (edit), *restarts = fb_edit_get_restarts (edit);

  for (guint i = 0; i < changes->len; i++)
    {
      const FbChange *change = &g_array_index (changes, FbChange, i);

      if (change->before != NULL && change->after != NULL && change->after->kind == FB_ITEM_VARIABLE &&
          (change->before->variable.value != change->after->variable.value ||
           change->before->variable.type != change->after->variable.type))
        mark_overtaken (self, change->id);
    }
  for (guint i = 0; i < sets->len; i++)
    if (g_array_index (sets, FbRef, i).port == 0)
      mark_overtaken (self, g_array_index (sets, FbRef, i).id);
  for (guint i = 0; i < restarts->len; i++)
    mark_overtaken (self, g_array_index (restarts, FbRestart, i).id);
}

gboolean
fb_store_write_edit (FbStore *self, const FbEdit *edit, const FbEvent *event, GError **error)
{
  const GArray *changes = fb_edit_get_changes (edit)->items;

  fb_store_begin (self, TRUE);
  insert_settings (self, fb_edit_get_model (edit));
  for (guint i = 0; i < changes->len; i++)
    {
      const FbChange *change = &g_array_index (changes, FbChange, i);

      if (fb_change_is_implied (change))
        continue;
      if (change->before != NULL)
        delete_item (self, change->id);
      if (change->after != NULL)
        insert_item (self, change->after);
    }
  delete_unused_datasheets (self, changes);
  insert_overtaken (self, edit);
  if (event != NULL)
    fb_store_insert_event (self, event);
  return fb_store_end (self, error);
}
