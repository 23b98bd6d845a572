// A peer whose library was not found stays listed, with the reason.
#pragma once

#include "kernels/api/method.hpp"

namespace quadlab::peers {

/// Stands in for its factory.
template <class Product, class... Arguments>
std::unique_ptr<Product> missing(Arguments... /*arguments*/) {
    throw Error("this copy was built without the peer's library");
}

}  // namespace quadlab::peers
