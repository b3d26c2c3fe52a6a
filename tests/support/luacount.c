/* A Lua module, for 5.4 and 5.5, that counts what the interpreter asks of its allocator. */
#include <stddef.h>

typedef void *allocator(void *data, void *block, size_t old_size, size_t new_size);
allocator *lua_getallocf(void *lua, void **data);
void lua_setallocf(void *lua, allocator *function, void *data);
void lua_pushinteger(void *lua, long long value);
int take(void *lua);
int detach(void *lua);

static allocator *real;
static void *real_data;
static long long live, peak;

static void *counting(void *data, void *block, size_t old_size, size_t new_size)
{
    live += (long long)new_size - (block ? (long long)old_size : 0);
    peak = live > peak ? live : peak;
    return real(data, block, old_size, new_size);
}

/* Returns the growth and its peak since the previous call. */
int take(void *lua)
{
    if (!real) {
        real = lua_getallocf(lua, &real_data);
        lua_setallocf(lua, counting, real_data);
    }
    lua_pushinteger(lua, live);
    lua_pushinteger(lua, peak);
    live = peak = 0;
    return 2;
}

/* Closing the interpreter unloads this module before its last free. */
int detach(void *lua)
{
    lua_setallocf(lua, real, real_data);
    return 0;
}
