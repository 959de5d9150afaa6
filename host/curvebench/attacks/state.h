// The registers and memories of a Verilated design, found in its scope tables.

#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "verilated.h"
#include "verilated_syms.h"

// Unless it may assume the instruction, which x86-64 has had since 2008, the compiler calls a library.
#ifdef __x86_64__
#define CB_COUNTS_BITS [[gnu::target("popcnt")]]
#else
#define CB_COUNTS_BITS
#endif

// A memory's read or write port. One that has no enable is always at work.
struct Port {
    const uint8_t *enabled = nullptr, *address = nullptr;
    size_t addressBytes = 0;

    Port() = default;
    Port(const VerilatedScope &memory, const std::string &name) {
        const VerilatedVar *at = memory.varFind((name + "_ADDR").c_str());
        static const uint8_t always = 1;
        const VerilatedVar *enable = memory.varFind(name.c_str());
        enabled = enable ? static_cast<uint8_t *>(enable->datap()) : &always;
        address = static_cast<uint8_t *>(at->datap());
        addressBytes = at->entSize();
    }

    size_t word() const {
        size_t index = 0;
        std::memcpy(&index, address, addressBytes);
        return index;
    }
};

// A register is a memory of one word, with no ports.
struct Store {
    std::string name;
    uint8_t *data;
    size_t bits, stride, words;
    Port read, write;

    bool isMemory() const { return write.enabled; }
    uint8_t *word(size_t index) const { return data + index * stride; }
    size_t bytes() const { return words * stride; }
};

class State {
  public:
    std::vector<Store> stores;
    std::vector<size_t> memories;  // Their places in `stores`.

    // Every public variable is state, but for the ports of the memories.
    explicit State(VerilatedContext &context) {
        for (const auto &[path, scope] : *context.scopeNameMap()) {
            if (!scope->varsp()) continue;
            const bool memory = scope->varFind("cells");
            for (const auto &[name, variable] : *scope->varsp()) {
                if (memory && std::strcmp(name, "cells") && std::strcmp(name, "READ_DATA")) continue;
                Store store{std::string(path) + "." + name, static_cast<uint8_t *>(variable.datap()),
                            size_t(variable.elements(0)), variable.entSize(),
                            variable.totalSize() / variable.entSize()};
                if (variable.udims()) {
                    store.read = {*scope, "READ"};
                    store.write = {*scope, "WRITE"};
                    memories.push_back(stores.size());
                }
                stores.push_back(store);
            }
        }
    }

    std::string save() const {
        std::string image;
        for (const Store &store : stores) image.append(reinterpret_cast<char *>(store.data), store.bytes());
        return image;
    }

    void restore(const std::string &image) {
        const char *from = image.data();
        for (const Store &store : stores) {
            std::memcpy(store.data, from, store.bytes());
            from += store.bytes();
        }
    }

    // For each store, how many of its bits differ from a saved image.
    std::vector<uint32_t> changesSince(const std::string &image) const {
        std::vector<uint32_t> changes;
        auto from = image.begin();
        for (const Store &store : stores) {
            changes.push_back(0);
            for (size_t i = 0; i < store.bytes(); i++)
                changes.back() += __builtin_popcount(uint8_t(store.data[i] ^ *from++));
        }
        return changes;
    }
};

// Counts the state bits that a clock edge changes, and notes which words of memory get a value.
class Meter {
  public:
    std::map<size_t, std::vector<bool>> filled;  // By store: the words that were written, other than with 0.

    explicit Meter(const State &state) {
        // The registers lie scattered among the wires. They are compared eight aligned bytes at a time.
        std::map<uintptr_t, uint64_t> masks;
        for (size_t i = 0; i < state.stores.size(); i++) {
            const Store &store = state.stores[i];
            if (store.isMemory()) {
                memories_.push_back({&store, &(filled[i] = std::vector<bool>(store.words)), nullptr,
                                     std::vector<uint8_t>(store.stride)});
                continue;
            }
            for (size_t bit = 0; bit < store.bits; bit++) {
                const auto byte = reinterpret_cast<uintptr_t>(store.data) + bit / 8;
                masks[byte / 8 * 8] |= uint64_t{1} << (byte % 8 * 8 + bit % 8);
            }
        }
        for (const auto &[at, mask] : masks) chunks_.push_back({reinterpret_cast<void *>(at), mask, 0});
    }

    // From here on it must see every edge.
    void start() {
        for (Chunk &chunk : chunks_) std::memcpy(&chunk.before, chunk.at, 8);
    }

    void beforeEdge() {
        for (Memory &memory : memories_) {
            const Port &port = memory.store->write;
            memory.word = *port.enabled ? memory.store->word(port.word()) : nullptr;
            if (memory.word) std::memcpy(memory.before.data(), memory.word, memory.before.size());
        }
    }

    CB_COUNTS_BITS uint32_t afterEdge() {
        uint32_t toggles = 0;
        for (Chunk &chunk : chunks_) {
            uint64_t now;
            std::memcpy(&now, chunk.at, 8);
            toggles += __builtin_popcountll((now ^ chunk.before) & chunk.mask);
            chunk.before = now;
        }
        for (const Memory &memory : memories_) {
            for (size_t i = 0; memory.word && i < memory.before.size(); i++) {
                toggles += __builtin_popcountll(memory.word[i] ^ memory.before[i]);
                if (memory.word[i])
                    (*memory.filled)[(memory.word - memory.store->data) / memory.before.size()] = true;
            }
        }
        return toggles;
    }

  private:
    struct Chunk {
        const void *at;
        uint64_t mask, before;
    };
    struct Memory {
        const Store *store;
        std::vector<bool> *filled;
        const uint8_t *word;
        std::vector<uint8_t> before;
    };

    std::vector<Chunk> chunks_;
    std::vector<Memory> memories_;
};
