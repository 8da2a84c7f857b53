/* A module as its faceplate sees it: what it shows, what can be done to it, and why not. Needs no GTK.
 *
 * It borrows from the model, so it is made anew after an edit. */
#pragma once

#include "engine/session/fb-session.h"

#define FB_MAX_GAUGES 3
#define FB_MAX_ORDERS 5

typedef struct FbEquipment FbEquipment;

/* Returns why the state of the equipment forbids something, or NULL. */
typedef const char *(*FbVetoFunc) (const FbEquipment *self);

typedef enum
{
  FB_GAUGE_MEASURE, /* a bar */
  FB_GAUGE_TARGET,  /* a pointer on that bar */
  FB_GAUGE_OUTPUT,  /* a bar of its own */
} FbGaugeRole;

/* A number that is shown. All but the label name ports. */
typedef struct
{
  FbGaugeRole role;
  const char *label, *port;
  const char *entry, *pulse; /* written to change it, and then pulsed; or NULL */
  const char *low, *high;    /* its limits, or NULL */
  FbVetoFunc veto;
} FbGauge;

typedef enum
{
  FB_ORDER_PULSE,
  FB_ORDER_HOLD, /* true while its button is down */
  FB_ORDER_ON,
  FB_ORDER_OFF,
} FbOrderKind;

/* A command that an operator gives. */
typedef struct
{
  const char *name, *label, *port;
  FbOrderKind kind;
  int row;
  const char *question; /* with a %s for the name, or NULL to ask with the label */
  const char *lit_by;   /* it is in force while this port has the value `lit_at` */
  double lit_at;
  FbVetoFunc veto;
  const char *latched_by; /* if this port is false, a pulse is held instead */
} FbOrder;

/* Repeating ports that permit or trip something. */
typedef struct
{
  const char *title, *stem;
  gboolean healthy; /* the value that hinders nothing */
} FbConditions;

/* If @port comes from @output of a module of @algorithm, the operator works that module instead. */
typedef struct
{
  const char *port, *algorithm, *output;
} FbMaster;

typedef struct
{
  const char *word;
  char *cause; /* what has stopped it or holds it back; or NULL */
  gboolean abnormal;
} FbEquipmentState;

typedef struct
{
  const char *algorithm;
  FbGauge gauges[FB_MAX_GAUGES + 1]; /* each list ends with an empty one; the measure is first */
  FbOrder orders[FB_MAX_ORDERS + 1];
  FbConditions conditions[3];
  FbEquipmentState (*get_state) (const FbEquipment *self);
  FbMaster masters[4];
} FbEquipmentKind;

struct FbEquipment
{
  FbSession *session;
  const FbModel *model;
  const FbEquipmentKind *kind;
  const FbItem *item;   /* which names it: the module, or an instance that holds that */
  const FbItem *module; /* of the kind's algorithm */
};

/* In order of preference, up to one with no algorithm. */
extern const FbEquipmentKind fb_equipment_kinds[];

/* Returns FALSE if @id is no module that has a faceplate. One that has a master leads to that. */
gboolean fb_equipment_init (FbEquipment *self, FbSession *session, FbId id);

/* The variable at @port, as it is known outside any composite; none if there is no such port. */
FbRef fb_equipment_get_variable (const FbEquipment *self, const char *port);
gboolean fb_equipment_is_wired (const FbEquipment *self, const char *port);

/* Such as "LUBE-OK (Oil is at pressure)". Returns: (transfer full). */
char *fb_equipment_name_source (const FbEquipment *self, const char *port);

/* All that must be watched for the rest to work. Returns: (transfer full): of FbRef. */
GArray *fb_equipment_list_variables (const FbEquipment *self);
FbReading fb_equipment_read (const FbEquipment *self, const char *port);

/* The unit, which may be NULL, and the range of the gauge's bar. */
FbVariableInfo fb_equipment_get_scale (const FbEquipment *self, const FbGauge *gauge);

/* What may be entered; infinite where nothing limits it. */
void fb_equipment_get_limits (const FbEquipment *self, const FbGauge *gauge, double *low, double *high);

/* The tag that an operator writes to work @port, straight or through an Or; or NULL.
 * Returns: (transfer full). */
char *fb_equipment_dup_target (const FbEquipment *self, const char *port);

/* Why @port cannot be worked now, or NULL. @veto may be NULL. Returns: (transfer full). */
char *fb_equipment_dup_obstacle (const FbEquipment *self, const char *port, FbVetoFunc veto);

/* The commands for an entry and for an order that have no obstacle. Returns: (transfer full). */
char *fb_equipment_dup_entry (const FbEquipment *self, const FbGauge *gauge, double value, GError **error);
char *fb_equipment_dup_order (const FbEquipment *self, const FbOrder *order);

/* Whether an instrument that names it, or one of its commands, asks for confirmation. */
gboolean fb_equipment_is_critical (const FbEquipment *self);

/* The alarms on it and on what it measures. Returns: (transfer full): of FbId. */
GArray *fb_equipment_list_alarms (const FbEquipment *self);
