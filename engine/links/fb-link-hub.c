#include "engine/links/fb-link-hub-private.h"

#include <glib/gi18n-lib.h>

static void
close_port (FbLiveLink *link)
{
  g_clear_pointer (&link->port, fb_link_port_free);
  g_clear_pointer (&link->refusal, g_free);
  g_clear_pointer (&link->was_written, g_free);
  *link =
      (FbLiveLink){ link->id, link->address, FB_LINK_OPENING, .has_told_failure = link->has_told_failure };
}

static void
link_free (gpointer data)
{
  FbLiveLink *link = data;

  close_port (link);
  g_free (link->address);
  g_free (link);
}

FbLinkHub *
fb_link_hub_new (const FbModel *model, FbRuntime *runtime, sem_t *bell, const FbLinkHubHooks *hooks)
{
  FbLinkHub *self = g_new (FbLinkHub, 1);

  *self = (FbLinkHub){
    model, runtime, bell, *hooks, g_ptr_array_new_with_free_func (link_free), g_hash_table_new (NULL, NULL)
  };
  return self;
}

/* So that their drivers end side by side. */
static void
stop_ports (FbLinkHub *self)
{
  for (guint i = 0; i < self->links->len; i++)
    {
      const FbLiveLink *link = g_ptr_array_index (self->links, i);

      if (link->port != NULL)
        fb_link_port_stop (link->port);
    }
}

void
fb_link_hub_free (FbLinkHub *self)
{
  stop_ports (self);
  g_ptr_array_unref (self->links);
  g_hash_table_unref (self->stale);
  g_free (self);
}

static FbLiveLink *
find_link (const FbLinkHub *self, FbId id)
{
  for (guint i = 0; i < self->links->len; i++)
    if (((const FbLiveLink *) g_ptr_array_index (self->links, i))->id == id)
      return g_ptr_array_index (self->links, i);
  return NULL;
}

static void
list_stale (FbLinkHub *self)
{
  self->stale_at = self->n_changes;
  g_hash_table_remove_all (self->stale);
  for (guint l = 0; l < self->links->len; l++)
    {
      const FbLiveLink *link = g_ptr_array_index (self->links, l);

      for (guint i = 0; link->port != NULL && i < link->port->spec->n_entries; i++)
        if (fb_live_link_is_stale (link, i))
          g_hash_table_add (self->stale, GUINT_TO_POINTER (link->port->spec->entries[i].variable.id));
    }
}

/* Its kind, and the keys that name a host, an interface or a memory. */
static char *
dup_address (const FbItem *item)
{
  const FbLinkKind *kind = fb_link_kind_of (item);
  GString *address = g_string_new (kind != NULL ? kind->name : NULL);

  for (const FbLinkKey *key = kind != NULL ? kind->keys : NULL; key != NULL && key->name != NULL; key++)
    {
      const char *stated = fb_item_get_property (item, key->name),
                 *text = stated != NULL ? stated : key->preset;

      if (key->type == FB_LINK_KEY_TEXT && text != NULL)
        g_string_append_printf (address, "\n%s=%s", key->name, text);
    }
  return g_string_free (address, FALSE);
}

gboolean
fb_link_hub_start (FbLinkHub *self, FbId id)
{
  FbLiveLink *link;

  if (find_link (self, id) != NULL)
    return FALSE;
  link = g_new (FbLiveLink, 1);
  *link = (FbLiveLink){ id, dup_address (fb_model_get (self->model, id)), FB_LINK_OPENING };
  g_ptr_array_add (self->links, link);
  fb_link_hub_note_edit (self); /* see check_not_own_node() */
  return TRUE;
}

gboolean
fb_link_hub_stop (FbLinkHub *self, FbId link)
{
  if (!g_ptr_array_remove (self->links, find_link (self, link)))
    return FALSE;
  self->n_changes++;
  fb_link_hub_note_edit (self);
  list_stale (self);
  return TRUE;
}

void
fb_link_hub_note_edit (FbLinkHub *self)
{
  for (guint i = 0; i < self->links->len; i++)
    ((FbLiveLink *) g_ptr_array_index (self->links, i))->is_current = FALSE;
}

gboolean
fb_link_hub_is_idle (const FbLinkHub *self)
{
  return self->links->len == 0;
}

/* ---- Tending ---- */

/* A plant that obeyed its own reset would send it again, for ever. */
static gboolean
check_not_own_node (FbLinkHub *self, const FbLiveLink *link, const FbLinkKind *kind, GError **error)
{
  const char *place = strchr (link->address, '\n');

  for (guint i = 0; place != NULL && !kind->sends_controls && i < self->links->len; i++)
    {
      const FbLiveLink *other = g_ptr_array_index (self->links, i);
      const FbItem *item = fb_model_get (self->model, other->id);
      const FbLinkKind *other_kind = item != NULL ? fb_link_kind_of (item) : NULL;

      if (other_kind != NULL && other_kind->sends_controls &&
          g_strcmp0 (place, strchr (other->address, '\n')) == 0)
        return fb_refuse (
            error, _ ("%s manages the same memory, and a plant cannot be its own node. Stop one of the two."),
            item->name);
    }
  return TRUE;
}

static void
follow_model (FbLinkHub *self, FbLiveLink *link)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbLinkSpec) spec =
      fb_link_spec_new (self->model, fb_model_get (self->model, link->id), NULL, &error);

  if (spec != NULL && !check_not_own_node (self, link, spec->kind, &error))
    g_clear_pointer (&spec, fb_link_spec_free);
  if (spec == NULL || link->port == NULL || !fb_link_spec_equal (spec, link->port->spec))
    {
      close_port (link);
      self->n_changes++;
      link->begun_us = g_get_monotonic_time ();
      if (spec != NULL)
        {
          link->was_written = g_new0 (guint8, spec->n_entries + 1);
          link->port = fb_link_port_new (g_steal_pointer (&spec), self->runtime, self->bell, &error);
        }
      link->refusal = error != NULL ? g_strdup (error->message) : NULL;
    }
  link->is_current = TRUE;
}

static void
write_batch (FbLinkHub *self, FbLiveLink *link, const GArray *writes)
{
  g_autofree FbInput *inputs = g_new (FbInput, writes->len + 1);

  for (guint i = 0; i < writes->len; i++)
    {
      const FbLinkWrite *write = &g_array_index (writes, FbLinkWrite, i);

      inputs[i] = fb_link_entry_make_input (&link->port->spec->entries[write->entry], write->value);
      link->was_written[write->entry] = TRUE;
    }
  if (writes->len > 0)
    self->hooks.write (inputs, writes->len, self->hooks.user_data);
}

/* One batch at a time, so that a busy peer leaves room for others. Each has rung the bell, but one that
 * waited for an `advance` has lost its ring. */
static void
take_in (FbLinkHub *self, FbLiveLink *link, const FbLinkScene *scene)
{
  FbLinkBatch *batch = fb_link_port_take_batch (link->port, !scene->is_advancing);

  if (batch == NULL)
    return;
  write_batch (self, link, batch->writes);
  if (batch->control.code != 0)
    {
      self->hooks.obey (link->id, &batch->control, self->hooks.user_data);
      sem_post (self->bell);
    }
  fb_link_port_finish_batch (link->port, batch);
}

static void
send_code (FbLiveLink *link, FbLinkControlCode code)
{
  fb_link_port_send_control (link->port, link->n_runs, &(FbLinkControl){ (guint8) code, FB_ALL_PEERS });
}

static void
drive_nodes (FbLiveLink *link, const FbLinkScene *scene, gboolean has_gone_back)
{
  if (link->n_runs != link->signs.n_runs)
    link->is_initialised = link->has_started = FALSE;
  link->n_runs = link->signs.n_runs;
  if (has_gone_back && link->has_started)
    send_code (link, FB_CONTROL_STOP);
  if (has_gone_back || !link->is_initialised)
    {
      send_code (link, FB_CONTROL_INITIALISE);
      send_code (link, FB_CONTROL_LOAD);
      link->is_initialised = TRUE;
      link->has_started = link->is_running = FALSE;
    }
  if (scene->running != link->is_running)
    send_code (link, !scene->running     ? FB_CONTROL_PAUSE
                     : link->has_started ? FB_CONTROL_RESUME
                                         : FB_CONTROL_START);
  link->is_running = scene->running;
  link->has_started |= scene->running;
}

static gint64
tend_link (FbLinkHub *self, FbLiveLink *link, const FbLinkScene *scene)
{
  gboolean has_gone_back;
  gint64 due_us;

  if (scene->is_replaying)
    {
      self->n_changes += link->phase != FB_LINK_SUSPENDED;
      close_port (link);
      link->phase = FB_LINK_SUSPENDED;
      return FB_NEVER;
    }
  if (!link->is_current)
    follow_model (self, link);
  has_gone_back = link->branch != scene->branch;
  link->branch = scene->branch;
  if (link->port != NULL)
    take_in (self, link, scene);
  due_us = fb_link_hub_judge (self, link, has_gone_back);
  if (link->port != NULL && link->port->spec->kind->sends_controls && !scene->is_advancing)
    drive_nodes (link, scene, has_gone_back);
  return due_us;
}

/* An undo, a merge or a trigger may change an address, and must not reach equipment that nobody chose. */
static gboolean
may_go_on (FbLinkHub *self, const FbLiveLink *link)
{
  const FbItem *item = fb_model_get (self->model, link->id);
  g_autofree char *address = NULL, *text = NULL;

  if (item == NULL || item->kind != FB_ITEM_LINK)
    return FALSE;
  if (link->is_current)
    return TRUE;
  address = dup_address (item);
  if (g_str_equal (address, link->address))
    return TRUE;
  text = g_strdup_printf (
      _ ("The link %s was stopped, since its address changed. Check it, and start it again."), item->name);
  self->hooks.log (link->id, TRUE, text, self->hooks.user_data);
  return FALSE;
}

gint64
fb_link_hub_tend (FbLinkHub *self, const FbLinkScene *scene)
{
  gint64 due_us = FB_NEVER;

  if (scene->is_replaying)
    stop_ports (self);
  for (guint i = 0; i < self->links->len;)
    {
      FbLiveLink *link = g_ptr_array_index (self->links, i);
      gint64 link_due_us;

      if (!may_go_on (self, link))
        {
          fb_link_hub_stop (self, link->id);
          continue;
        }
      link_due_us = tend_link (self, link, scene);
      due_us = MIN (due_us, link_due_us);
      i++;
    }
  if (self->stale_at != self->n_changes)
    list_stale (self);
  return due_us;
}

/* ---- For the user ---- */

gboolean
fb_link_hub_send (FbLinkHub *self, FbId id, const FbLinkControl *control, GError **error)
{
  FbLiveLink *link = find_link (self, id);
  const char *name = fb_model_get (self->model, id)->name;

  if (link == NULL || link->port == NULL || link->phase == FB_LINK_FAILED)
    return fb_refuse (error, _ ("The link %s is not open. Start it first."), name);
  if (!link->port->spec->kind->sends_controls)
    return fb_refuse (error, _ ("The link %s has no nodes to send a command to."), name);
  if (control->peer != FB_ALL_PEERS && control->peer >= link->port->spec->n_peers)
    return fb_refuse (error, _ ("The link %s has no such node."), name);
  return fb_link_port_send_control (link->port, link->n_runs, control) ||
         fb_refuse (error, _ ("Too many commands wait on the link %s. Try again later."), name);
}

FbLinkStatus *
fb_link_hub_describe (FbLinkHub *self, FbId id)
{
  const FbLiveLink *link = find_link (self, id);
  const FbLinkSpec *spec = link != NULL && link->port != NULL ? link->port->spec : NULL;
  FbLinkStatus *status = fb_link_status_new (id, fb_model_get (self->model, id)->name);

  if (link != NULL)
    status->phase = link->phase;
  if (link != NULL && link->refusal != NULL)
    {
      g_free (status->error);
      status->error = g_strdup (link->refusal);
      status->error_age_us = 0;
    }
  if (spec == NULL)
    return status;

  fb_link_port_describe (link->port, status);
  for (guint i = 0; i < spec->n_peers; i++)
    {
      gint64 heard_us = link->signs.peers[i].heard_us;
      FbLinkPeerStatus peer = { g_strdup (spec->peers[i]), link->peers[i],
                                heard_us != 0 ? g_get_monotonic_time () - heard_us : -1 };

      g_array_append_val (status->peers, peer);
    }
  for (guint i = 0; i < spec->n_entries; i++)
    if (fb_live_link_is_stale (link, i))
      g_array_append_val (status->stale, spec->entries[i].id);
  return status;
}

gboolean
fb_link_hub_is_stale (const FbLinkHub *self, FbId id)
{
  return g_hash_table_contains (self->stale, GUINT_TO_POINTER (id));
}

guint
fb_link_hub_count_changes (const FbLinkHub *self)
{
  return self->n_changes;
}
