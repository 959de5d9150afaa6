#include "portal_link.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "portals.h"

namespace {

using Clock = std::chrono::steady_clock;

// Its functions take it as their context.
class Link {
  public:
    static Link &only() {
        static Link *link = new Link;
        return *link;
    }

    Link *restart(unsigned seconds) {
        session_->restart();
        std::lock_guard<std::mutex> held(mutex_);
        std::fill(words_.begin(), words_.end(), 0);
        words_.clear();
        patience_ = std::chrono::seconds(seconds);
        waiting_ = false;
        return this;
    }

    uint64_t accesses() const { return session_->accesses(); }

    // Connectal spins until the portal has room. That is brief: the driver sends only what an engine can
    // take.
    static int put(void *context, const uint32_t *words, int count) {
        static_cast<Link *>(context)->session_->put(words, count);
        return count;
    }

    static int get(void *context, uint32_t *words, int count) {
        Link &link = *static_cast<Link *>(context);
        std::lock_guard<std::mutex> held(link.mutex_);
        int moved = 0;
        for (; moved < count && !link.words_.empty(); link.words_.pop_front()) {
            words[moved++] = link.words_.front();
            link.words_.front() = 0;  // It may be a secret.
            link.waiting_ = false;
        }
        return moved;
    }

    // The time limit runs from the first wait since a word came, however often it is woken.
    static int wait(void *context, unsigned events) {
        Link &link = *static_cast<Link *>(context);
        std::unique_lock<std::mutex> held(link.mutex_);
        if (events & CB_CAN_PUT) return 0;
        if (!link.waiting_) link.deadline_ = Clock::now() + link.patience_;
        link.waiting_ = true;
        link.arrived_.wait_until(held, link.deadline_, [&] { return link.woken_ || !link.words_.empty(); });
        link.woken_ = false;
        return link.words_.empty() && Clock::now() >= link.deadline_;
    }

    static void wake(void *context) {
        Link &link = *static_cast<Link *>(context);
        std::lock_guard<std::mutex> held(link.mutex_);
        link.woken_ = true;
        link.arrived_.notify_one();
    }

    static int send(void *context, const uint32_t *words, size_t count) {
        return put(context, words, count) < 0;
    }

    static int receive(void *context, uint32_t *words, size_t count) {
        for (size_t moved = 0; moved < count; moved += get(context, words + moved, count - moved))
            if (wait(context, CB_CAN_GET)) return 1;
        return 0;
    }

  private:
    void take(const uint32_t *words, size_t count) {
        std::lock_guard<std::mutex> held(mutex_);
        words_.insert(words_.end(), words, words + count);
        arrived_.notify_one();
    }

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<uint32_t> words_;
    std::chrono::seconds patience_{0};
    Clock::time_point deadline_;
    bool waiting_ = false, woken_ = false;
    portals::Session *session_ = new portals::Session(
        portals::connect(), [this](const uint32_t *words, size_t count) { take(words, count); });
};

}  // namespace

cb_link cb_portal_link(unsigned seconds) {
    return {Link::only().restart(seconds), Link::send, Link::receive};
}

cb_port cb_portal_port(unsigned seconds) {
    return {Link::only().restart(seconds), Link::put, Link::get, Link::wait, Link::wake};
}

uint64_t cb_portal_accesses() { return Link::only().accesses(); }
