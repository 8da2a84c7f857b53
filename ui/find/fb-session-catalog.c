#include "ui/find/fb-session-catalog.h"

const FbCatalog *
fb_session_get_catalog (FbSession *session)
{
  FbCatalog *catalog = g_object_get_data (G_OBJECT (session), "fb-catalog");

  if (catalog == NULL)
    {
      catalog = fb_catalog_new (fb_session_get_model (session));
      g_object_set_data_full (G_OBJECT (session), "fb-catalog", catalog, (GDestroyNotify) fb_catalog_free);
      g_signal_connect_swapped (session, "model-changed", G_CALLBACK (fb_catalog_update), catalog);
    }
  return catalog;
}
