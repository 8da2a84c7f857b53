/* The fields that the descriptor of an instrument gives. */
#pragma once

#include "canvas/panel/fb-panel-types.h"
#include "ui/inspector/fb-forms.h"

/* @item is a panel, an instrument or a symbol, and @property is one of its own keys or of its type's. */
void fb_declare_property (FbForm *form, const FbModel *model, const FbItem *item,
                          const FbInstrumentProperty *property);

/* The fields for a width and a height. */
void fb_declare_size (FbForm *form, FbInstrumentSize size);

/* The size of a panel, an instrument or a symbol, given or not. */
FbInstrumentSize fb_item_get_size (FbSession *session, const FbItem *item);

/* Returns NULL for a panel, and for what has no good type. */
const FbInstrumentType *fb_item_get_instrument_type (FbSession *session, const FbItem *item);
