#include "ui/exchange/fb-preview.h"

#include "ui/common/fb-encodings.h"
#include "ui/exchange/fb-finding-list.h"
#include "ui/exchange/fb-finding-row.h"

#include <glib/gi18n-lib.h>

struct _FbPreview
{
  AdwWindow parent_instance;
  AdwWindowTitle *heading;
  GtkButton *accept;
  GtkSpinner *spinner;
  GtkLabel *summary, *advice;
  GtkWidget *encoding_box, *add;
  GtkDropDown *encoding;
  GtkStack *pages;
  GtkListView *list;
  AdwStatusPage *failure;

  FbSession *session;
  FbImport request;
  GCancellable *proposing;
  FbProposal *proposal;
  guint64 revision; /* of the model that it is for */
  gboolean is_submitting;
  gboolean is_accepted; /* `proposal` was accepted, but an edit came between */
};

G_DEFINE_FINAL_TYPE (FbPreview, fb_preview, ADW_TYPE_WINDOW)

/* ---- Showing ---- */

static char *
summarise (const FbPreview *self)
{
  const guint *counts = self->proposal->counts;

  if (fb_import_is_list (&self->request))
    return g_strdup_printf (_ ("%u new, %u changed, %u unchanged"), counts[FB_FINDING_NEW],
                            counts[FB_FINDING_CHANGED], counts[FB_FINDING_UNCHANGED]);
  return g_strdup_printf (_ ("%u new, %u joined"), counts[FB_FINDING_NEW], counts[FB_FINDING_CHANGED]);
}

static char *
advise (const FbPreview *self)
{
  guint n = self->proposal->counts[FB_FINDING_REFUSAL];

  if (n == 0)
    return g_strdup (*self->proposal->commands == '\0' ? _ ("There is nothing to add or change.")
                                                       : _ ("One Undo takes it all back."));
  if (fb_import_is_list (&self->request))
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u row is bad. Mend the file, then read it again.",
                                         "%u rows are bad. Mend the file, then read it again.", n),
                            n);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u clash must be settled first.",
                                       "%u clashes must be settled first.", n),
                          n);
}

static void
show_words (FbPreview *self, const char *summary, const char *advice, gboolean is_refusal)
{
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->advice, advice);
  gtk_widget_set_css_classes (GTK_WIDGET (self->advice),
                              (const char *[]){ is_refusal ? "error" : "dim-label", NULL });
}

static void
show_busy (FbPreview *self, gboolean is_busy)
{
  const char *commands = !is_busy && self->proposal != NULL ? self->proposal->commands : NULL;

  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_widget_set_sensitive (GTK_WIDGET (self->accept), commands != NULL && *commands != '\0');
}

static void
show_proposal (FbPreview *self)
{
  g_autoptr (GtkNoSelection) rows =
      gtk_no_selection_new (G_LIST_MODEL (fb_finding_list_new (self->proposal)));
  g_autofree char *summary = summarise (self);
  g_autofree char *advice = advise (self);

  show_words (self, summary, advice, self->proposal->commands == NULL);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (rows));
  gtk_stack_set_visible_child_name (self->pages, "findings");
}

static void
show_failure (FbPreview *self, const GError *error)
{
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  show_words (self, "", "", FALSE);
  adw_status_page_set_description (self->failure, markup);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->failure));
}

static void on_accepted (FbPreview *self);

/* Another's edit that makes no difference to the proposal does not need a second look. */
static void
on_proposed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  FbProposal *proposal = fb_import_propose_finish (result, &error);
  FbPreview *self = user_data;
  gboolean stands;

  /* The dialog may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  stands =
      self->is_accepted && proposal != NULL && g_strcmp0 (proposal->commands, self->proposal->commands) == 0;
  self->is_accepted = FALSE;
  g_clear_pointer (&self->proposal, fb_proposal_free);
  self->proposal = proposal;
  if (proposal != NULL)
    show_proposal (self);
  else
    show_failure (self, error);
  show_busy (self, FALSE);
  if (stands)
    on_accepted (self);
}

static void
refresh (FbPreview *self)
{
  const FbModel *model = self->session != NULL ? fb_session_get_model (self->session) : NULL;

  if (model == NULL || self->is_submitting)
    return;
  g_cancellable_cancel (self->proposing);
  g_clear_object (&self->proposing);
  self->proposing = g_cancellable_new ();
  self->revision = fb_model_get_revision (model);
  self->request.encoding = fb_encodings_get_name (gtk_drop_down_get_selected (self->encoding));
  show_busy (self, TRUE);
  fb_import_propose (&self->request, model, fb_session_get_title (self->session), self->proposing,
                     on_proposed, self);
}

static void
on_row_setup (FbPreview *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, g_object_new (FB_TYPE_FINDING_ROW, NULL));
}

static void
on_row_bind (FbPreview *self, GtkListItem *item)
{
  fb_finding_row_show (FB_FINDING_ROW (gtk_list_item_get_child (item)),
                       fb_finding_list_unwrap (gtk_list_item_get_item (item)),
                       fb_import_is_list (&self->request));
}

/* ---- Doing ---- */

static void
choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *name, *new_name;
  guint place, remedy;

  g_variant_get (parameter, "(u&su&s)", &place, &name, &remedy, &new_name);
  fb_import_choose (&FB_PREVIEW (widget)->request, place, name, remedy, new_name);
  refresh (FB_PREVIEW (widget));
}

static void
add_file (GtkWindow *window, GFile *file, gpointer user_data)
{
  FbPreview *self = FB_PREVIEW (window);
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *names = g_strconcat (adw_window_title_get_subtitle (self->heading),
                                        self->request.files->len > 0 ? ", " : "", name, NULL);

  if (g_ptr_array_find_with_equal_func (self->request.files, file, (GEqualFunc) g_file_equal, NULL))
    return;
  g_ptr_array_add (self->request.files, g_object_ref (file));
  adw_window_title_set_subtitle (self->heading, names);
  refresh (self);
}

FbChoosing
fb_preview_describe_source (FbImportKind kind)
{
  if (kind == FB_IMPORT_MAPS)
    return (FbChoosing){ _ ("Import Maps"), NULL, _ ("Lists of Maps"), { "csv", "tsv", "txt" } };
  if (kind == FB_IMPORT_TAGS)
    return (FbChoosing){ _ ("Import a Tag List"), NULL, _ ("Tag Lists"), { "csv", "tsv", "txt" } };
  return (FbChoosing){ kind == FB_IMPORT_MERGE ? _ ("Merge a Project or a Script") : _ ("Import a Library"),
                       NULL,
                       _ ("Projects and Scripts"),
                       { "flyball", "fbs" } };
}

static void
on_adding (FbPreview *self)
{
  g_autoptr (GFile) folder = g_file_get_parent (g_ptr_array_index (self->request.files, 0));
  FbChoosing choosing = fb_preview_describe_source (self->request.kind);

  choosing.folder = folder;
  fb_choose_file (GTK_WINDOW (self), &choosing, add_file, NULL, NULL);
}

static char *
build_edit (const FbModel *model, gpointer user_data, GError **error)
{
  FbPreview *self = user_data;

  if (fb_model_get_revision (model) == self->revision)
    return g_strdup (self->proposal->commands);
  fb_refuse (error, _ ("The project has changed meanwhile."));
  return NULL;
}

static void
announce (FbPreview *self, GtkWidget *parent)
{
  g_autofree char *summary = summarise (self);
  g_autofree char *message = g_strdup_printf (
      self->request.kind == FB_IMPORT_MERGE ? _ ("Merged: %s") : _ ("Imported: %s"), summary);

  gtk_widget_activate_action (parent, "win.toast", "s", message);
  for (guint i = 0; i < self->proposal->findings->len; i++)
    {
      const FbFinding *finding = g_ptr_array_index (self->proposal->findings, i);
      const FbItem *item = fb_model_find (fb_session_get_model (self->session), finding->name);

      if (finding->kind == FB_FINDING_NEW && item != NULL && item->kind == FB_ITEM_SHEET)
        {
          gtk_widget_activate_action (parent, "win.show-item", "u", item->id);
          break;
        }
    }
}

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (FbPreview) self = user_data;
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autoptr (GError) error = NULL;
  gboolean is_done = fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);

  self->is_submitting = FALSE;
  if (parent == NULL || self->session == NULL)
    return;
  if (is_done)
    {
      announce (self, GTK_WIDGET (parent));
      gtk_window_destroy (GTK_WINDOW (self));
    }
  else if (fb_model_get_revision (fb_session_get_model (self->session)) != self->revision)
    {
      self->is_accepted = TRUE;
      refresh (self);
    }
  else
    {
      show_words (self, _ ("Nothing was changed"), error->message, TRUE);
      show_busy (self, FALSE);
    }
}

static void
on_accepted (FbPreview *self)
{
  self->is_submitting = TRUE;
  show_busy (self, TRUE);
  fb_session_submit_built (self->session, build_edit, FB_SUBMIT_NONE, on_submitted, g_object_ref (self));
}

/* An edit that is under way cannot be called back, so Cancel would mislead. */
static gboolean
fb_preview_close_request (GtkWindow *window)
{
  return FB_PREVIEW (window)->is_submitting ||
         GTK_WINDOW_CLASS (fb_preview_parent_class)->close_request (window);
}

/* ---- The type ---- */

static void
fb_preview_dispose (GObject *object)
{
  FbPreview *self = FB_PREVIEW (object);

  g_cancellable_cancel (self->proposing);
  g_clear_object (&self->proposing);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_PREVIEW);
  G_OBJECT_CLASS (fb_preview_parent_class)->dispose (object);
}

static void
fb_preview_finalize (GObject *object)
{
  FbPreview *self = FB_PREVIEW (object);

  g_clear_pointer (&self->proposal, fb_proposal_free);
  g_clear_pointer (&self->request.files, g_ptr_array_unref);
  g_clear_pointer (&self->request.choices, g_array_unref);
  G_OBJECT_CLASS (fb_preview_parent_class)->finalize (object);
}

static void
fb_preview_class_init (FbPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_preview_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_preview_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = fb_preview_close_request;
  gtk_widget_class_install_action (widget_class, "preview.choose", FB_CHOICE_FORMAT, choose);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/exchange/fb-preview.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPreview, heading);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, accept);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, spinner);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, summary);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, advice);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, encoding_box);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, encoding);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, pages);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, list);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, failure);
  gtk_widget_class_bind_template_child (widget_class, FbPreview, add);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_adding);
  gtk_widget_class_bind_template_callback (widget_class, on_accepted);
  gtk_widget_class_bind_template_callback (widget_class, on_row_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_row_bind);
}

static void
fb_preview_init (FbPreview *self)
{
  g_autoptr (GListModel) labels = fb_encodings_list ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->encoding, labels);
}

void
fb_preview_present (GtkWindow *parent, FbSession *session, FbImportKind kind, FbId link, GFile *file)
{
  static const char *const titles[] = { [FB_IMPORT_TAGS] = N_ ("Import Tags"),
                                        [FB_IMPORT_MAPS] = N_ ("Import Maps"),
                                        [FB_IMPORT_MERGE] = N_ ("Merge"),
                                        [FB_IMPORT_LIBRARY] = N_ ("Import Library") };
  FbPreview *self = g_object_new (FB_TYPE_PREVIEW, "transient-for", parent, "title", _ (titles[kind]), NULL);

  adw_window_title_set_title (self->heading, _ (titles[kind]));
  gtk_button_set_label (self->accept, kind == FB_IMPORT_MERGE ? _ ("_Merge") : _ ("_Import"));
  gtk_widget_set_visible (self->add, kind == FB_IMPORT_MERGE);

  self->session = g_object_ref (session);
  self->request =
      (FbImport){ kind, g_ptr_array_new_with_free_func (g_object_unref), NULL, fb_choices_new (), link };
  gtk_widget_set_visible (self->encoding_box, fb_import_is_list (&self->request));
  g_signal_connect_object (session, "model-changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  add_file (GTK_WINDOW (self), file, NULL);
  gtk_window_present (GTK_WINDOW (self));
}
