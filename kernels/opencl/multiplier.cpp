// The host's side of multiply.cl.
#include "kernels/api/pacer.hpp"
#include "kernels/opencl/product.hpp"
#include "kernels/opencl/queue.hpp"

namespace quadlab::opencl {
namespace {

constexpr const char* multiply_source =
#include "multiply.cl.inc"
    ;

class ArrayMultiplier final : public Multiplier {
public:
    ArrayMultiplier(const Target& device, const Product& product, const std::string& source)
        : queue_(device),
          convert_(queue_.kernel(source, "convert")),
          multiply_(queue_.kernel(source, "multiply", device.grid.threads != 0 ? max_block_threads : 64)),
          groups_(device.grid.blocks),
          per_item_(product.sliced ? word_bits : 1),
          converts_(product.sliced || product.basis),
          table_(queue_.copy_of(product.table)),
          enter_(queue_.copy_of(product.basis.value_or(standard_basis()).enter.images)),
          leave_(queue_.copy_of(product.basis.value_or(standard_basis()).leave.images)) {
        if (device.grid.threads > multiply_.group_size)
            throw Error("on this device a work-group of this product holds at most " +
                        std::to_string(multiply_.group_size) + " threads");
        if (device.grid.threads != 0) multiply_.group_size = device.grid.threads;
        // Some drivers compile a kernel at its first launch, and that time belongs to the set-up.
        std::array<Element, 1> one{1};
        set_operands(one, one);
        multiply({});
    }

    std::string_view implementation() const override { return "OpenCL"; }
    std::size_t table_bytes() const override { return table_.bytes; }
    std::optional<Demand> demand() const override { return Demand{Resource::copy, 3 * sizeof(Element)}; }

    void set_operands(std::span<const Element> a, std::span<const Element> b) override {
        if (const std::size_t items = divide_up(a.size(), per_item_); items != items_) {
            for (Buffer* array : {&a_, &b_, &products_}) *array = queue_.allocate(items * per_item_ * sizeof(Element));
            items_ = items;
        }
        queue_.write(a_, a);
        queue_.write(b_, b);
        convert(a_, true);
        convert(b_, true);
    }

    KernelSeconds multiply(const std::stop_token& stop) override { return repeat(1, stop); }

    KernelSeconds repeat(std::size_t passes, const std::stop_token& stop) override {
        const auto launch = [&](std::size_t first, std::size_t count) {
            const std::size_t chosen = std::min(groups_, divide_up(count, multiply_.group_size)) * multiply_.group_size;
            queue_.launch(multiply_, groups_ != 0 ? chosen : count, table_, a_, b_, products_, first, first + count,
                          items_);
        };
        return pacer_.repeat(passes, items_, stop, launch, [&] { return queue_.finish(); });
    }

    void get_products(std::span<Element> products) override {
        convert(products_, false);
        queue_.read(products_, products);
    }

private:
    void convert(const Buffer& array, bool enters) {
        if (!converts_) return;
        queue_.launch(convert_, items_, array, enters ? enter_ : leave_, enters ? 1 : 0, items_);
        queue_.finish();
    }

    Queue queue_;
    Kernel convert_, multiply_;
    /// The work-groups that the user chose, or zero.
    std::size_t groups_;
    std::size_t per_item_;
    bool converts_;
    Buffer table_, enter_, leave_, a_, b_, products_;
    std::size_t items_ = 0;
    Pacer pacer_{256};
};

}  // namespace

std::unique_ptr<Multiplier> load_multiplier(const Target& device, const Product& product) {
    return std::make_unique<ArrayMultiplier>(
        device, product, define("SLICED", product.sliced ? 1 : 0) + product.source + multiply_source);
}

}  // namespace quadlab::opencl
