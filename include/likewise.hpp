// Likewise for C++17, over the C ABI. The contracts in likewise.h hold here too.
//
// A failure throws `likewise::Error`. Each class gives its C handle by `get()`, for the calls that
// have no method here.

#ifndef LIKEWISE_HPP
#define LIKEWISE_HPP

#include "likewise/session.hpp"
#include "likewise/space.hpp"

#endif
