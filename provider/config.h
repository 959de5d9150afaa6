// Goes before every file of the module, the driver's too.

// Four for each curve, on each kind of engine.
#define CB_MAX_IMAGES 512
