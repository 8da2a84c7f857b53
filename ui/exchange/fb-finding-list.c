#include "ui/exchange/fb-finding-list.h"

#define FINDING_KEY "fb-finding"

struct _FbFindingList
{
  GObject parent_instance;
  GPtrArray *findings;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return FB_FINDING_LIST (model)->findings->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GObject *item = position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;

  if (item != NULL)
    g_object_set_data (item, FINDING_KEY, g_ptr_array_index (FB_FINDING_LIST (model)->findings, position));
  return item;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FbFindingList, fb_finding_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
fb_finding_list_finalize (GObject *object)
{
  g_ptr_array_unref (FB_FINDING_LIST (object)->findings);
  G_OBJECT_CLASS (fb_finding_list_parent_class)->finalize (object);
}

static void
fb_finding_list_class_init (FbFindingListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_finding_list_finalize;
}

static void
fb_finding_list_init (FbFindingList *self)
{
}

FbFindingList *
fb_finding_list_new (const FbProposal *proposal)
{
  FbFindingList *self = g_object_new (FB_TYPE_FINDING_LIST, NULL);

  self->findings = g_ptr_array_ref (proposal->findings);
  return self;
}

const FbFinding *
fb_finding_list_unwrap (GObject *item)
{
  return g_object_get_data (item, FINDING_KEY);
}
