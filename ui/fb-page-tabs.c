#include "ui/fb-page-tabs.h"

#include "ui/fb-outline.h"

struct _FbPageTabs
{
  AdwBin parent_instance;

  AdwTabView *tabs;
  AdwTabPage *menu_tab; /* whose menu was opened last */

  FbSession *session;
  gboolean is_rearranging; /* the tabs that come to the front meanwhile are not loaded */
};

G_DEFINE_FINAL_TYPE (FbPageTabs, fb_page_tabs, ADW_TYPE_BIN)

static guint page_changed_signal, selection_changed_signal, item_activated_signal;

static FbPageView *
view_of (AdwTabPage *tab)
{
  return FB_PAGE_VIEW (adw_tab_page_get_child (tab));
}

static AdwTabPage *
find_tab (FbPageTabs *self, FbPage page)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (fb_page_is (fb_page_view_get_page (view_of (adw_tab_view_get_nth_page (self->tabs, i))), page))
      return adw_tab_view_get_nth_page (self->tabs, i);
  return NULL;
}

static void
label_tab (FbPageTabs *self, AdwTabPage *tab)
{
  const FbModel *model = fb_session_get_model (self->session);
  FbPage page = fb_page_view_get_page (view_of (tab));
  const FbItem *sheet = fb_model_get (model, page.sheet);
  g_autofree char *tooltip = g_markup_escape_text (sheet && sheet->desc ? sheet->desc : "", -1);

  adw_tab_page_set_title (tab, fb_page_get_name (model, page));
  adw_tab_page_set_tooltip (tab, tooltip);
}

static void
on_selection_changed (FbPageTabs *self, GtkWidget *surface)
{
  FbPageView *view = fb_page_tabs_get_view (self);

  if (view && !self->is_rearranging && gtk_widget_is_ancestor (surface, GTK_WIDGET (view)))
    g_signal_emit (self, selection_changed_signal, 0);
}

static void
on_item_activated (FbPageTabs *self, FbId id)
{
  g_signal_emit (self, item_activated_signal, 0, id);
}

static AdwTabPage *
ensure_tab (FbPageTabs *self, FbPage page)
{
  AdwTabPage *tab = find_tab (self, page);
  FbSurface *surface;

  if (tab)
    return tab;
  tab = adw_tab_view_append (self->tabs,
                             GTK_WIDGET (fb_page_view_new (fb_session_get_model (self->session), page)));
  surface = fb_page_view_get_surface (view_of (tab));
  g_signal_connect_object (surface, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (surface, "item-activated", G_CALLBACK (on_item_activated), self,
                           G_CONNECT_SWAPPED);
  label_tab (self, tab);
  return tab;
}

static void
on_front_changed (FbPageTabs *self)
{
  if (self->is_rearranging || !self->session)
    return;
  if (!fb_page_tabs_get_view (self))
    {
      self->is_rearranging = TRUE;
      ensure_tab (self, fb_outline_get_first_page (fb_session_get_model (self->session)));
      self->is_rearranging = FALSE;
    }
  fb_page_view_set_session (fb_page_tabs_get_view (self), self->session);
  g_signal_emit (self, page_changed_signal, 0);
}

/* The tab bar may keep the view for a while, to animate its going. */
static void
on_tab_detached (FbPageTabs *self, AdwTabPage *tab)
{
  fb_page_view_set_session (view_of (tab), NULL);
}

static void
on_model_changed (FbPageTabs *self, const FbChanges *changes)
{
  g_autoptr (AdwTabPage) front = NULL;

  if (!fb_outline_is_changed (changes))
    return;
  front = g_object_ref (adw_tab_view_get_selected_page (self->tabs));
  self->is_rearranging = TRUE;
  for (int i = adw_tab_view_get_n_pages (self->tabs); i-- > 0;)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);

      if (fb_page_exists (fb_session_get_model (self->session), fb_page_view_get_page (view_of (tab))))
        {
          label_tab (self, tab);
          fb_page_view_refresh (view_of (tab));
        }
      else
        adw_tab_view_close_page (self->tabs, tab);
    }
  self->is_rearranging = FALSE;
  if (adw_tab_view_get_selected_page (self->tabs) != front)
    on_front_changed (self);
}

static void
on_menu_opened (FbPageTabs *self, AdwTabPage *tab)
{
  if (tab)
    g_set_weak_pointer (&self->menu_tab, tab);
}

static void
activate_close (GtkWidget *widget, const char *action, GVariant *others)
{
  FbPageTabs *self = FB_PAGE_TABS (widget);

  if (self->menu_tab && g_variant_get_boolean (others))
    {
      adw_tab_view_set_selected_page (self->tabs, self->menu_tab);
      adw_tab_view_close_other_pages (self->tabs, self->menu_tab);
    }
  else if (self->menu_tab)
    adw_tab_view_close_page (self->tabs, self->menu_tab);
}

static void
fb_page_tabs_dispose (GObject *object)
{
  FbPageTabs *self = FB_PAGE_TABS (object);

  g_clear_object (&self->session);
  g_clear_weak_pointer (&self->menu_tab);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_PAGE_TABS);
  G_OBJECT_CLASS (fb_page_tabs_parent_class)->dispose (object);
}

static void
fb_page_tabs_class_init (FbPageTabsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_page_tabs_dispose;
  page_changed_signal = g_signal_new ("page-changed", FB_TYPE_PAGE_TABS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                      NULL, G_TYPE_NONE, 0);
  selection_changed_signal = g_signal_new ("selection-changed", FB_TYPE_PAGE_TABS, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);
  item_activated_signal = g_signal_new ("item-activated", FB_TYPE_PAGE_TABS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                        NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_install_action (widget_class, "tabs.close", "b", activate_close);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-page-tabs.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPageTabs, tabs);
  gtk_widget_class_bind_template_callback (widget_class, on_front_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_detached);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_opened);
}

static void
fb_page_tabs_init (FbPageTabs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Each word is SHEET/INSTANCE, by ID. The last names the page in front again. */
static void
recall (FbPageTabs *self, const char *memory)
{
  g_auto (GStrv) words = g_strsplit (memory, " ", -1);

  for (char **word = words; *word; word++)
    {
      char *rest;
      FbPage page = { (FbId) g_ascii_strtoull (*word, &rest, 10) };

      page.instance = *rest == '/' ? (FbId) g_ascii_strtoull (rest + 1, NULL, 10) : 0;
      if (fb_page_exists (fb_session_get_model (self->session), page))
        adw_tab_view_set_selected_page (self->tabs, ensure_tab (self, page));
    }
}

char *
fb_page_tabs_dup_memory (FbPageTabs *self)
{
  GString *memory = g_string_new (NULL);
  int n = adw_tab_view_get_n_pages (self->tabs);

  for (int i = 0; n > 0 && i <= n; i++)
    {
      FbPage page = fb_page_view_get_page (i < n ? view_of (adw_tab_view_get_nth_page (self->tabs, i))
                                                 : fb_page_tabs_get_view (self));

      g_string_append_printf (memory, "%s%u/%u", i > 0 ? " " : "", page.sheet, page.instance);
    }
  return g_string_free (memory, FALSE);
}

void
fb_page_tabs_set_session (FbPageTabs *self, FbSession *session, const char *memory)
{
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  self->is_rearranging = TRUE;
  while (adw_tab_view_get_n_pages (self->tabs) > 0)
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_nth_page (self->tabs, 0));
  g_set_object (&self->session, session);

  /* Ahead of the diagrams, so that none hears of an edit that took its page away. */
  if (session)
    g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self,
                             G_CONNECT_SWAPPED);
  if (session && memory)
    recall (self, memory);
  self->is_rearranging = FALSE;
  on_front_changed (self);
}

void
fb_page_tabs_open (FbPageTabs *self, FbPage page)
{
  AdwTabPage *main_tab = find_tab (self, (FbPage){ 0 });

  adw_tab_view_set_selected_page (self->tabs, ensure_tab (self, page));
  if (main_tab && page.sheet != 0 && !fb_outline_has_main_sheet (fb_session_get_model (self->session)))
    adw_tab_view_close_page (self->tabs, main_tab);
}

gboolean
fb_page_tabs_close (FbPageTabs *self)
{
  if (adw_tab_view_get_n_pages (self->tabs) < 2)
    return FALSE;
  adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
  return TRUE;
}

FbPageView *
fb_page_tabs_get_view (FbPageTabs *self)
{
  AdwTabPage *tab = self->session ? adw_tab_view_get_selected_page (self->tabs) : NULL;

  return tab ? view_of (tab) : NULL;
}
