#include "portal_link.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "portals.h"

namespace {

class Link {
  public:
    void restart(unsigned seconds) {
        session_->restart();
        std::lock_guard<std::mutex> held(mutex_);
        words_.clear();
        patience_ = std::chrono::seconds(seconds);
    }

    static int send(void *context, const uint32_t *words, size_t count) {
        static_cast<Link *>(context)->session_->put(words, count);
        return 0;
    }

    static int receive(void *context, uint32_t *words, size_t count) {
        Link &link = *static_cast<Link *>(context);
        std::unique_lock<std::mutex> held(link.mutex_);
        for (size_t i = 0; i < count; i++) {
            if (!link.arrived_.wait_for(held, link.patience_, [&] { return !link.words_.empty(); })) return 1;
            words[i] = link.words_.front();
            link.words_.front() = 0;  // It may be a secret.
            link.words_.pop_front();
        }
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
    portals::Session *session_ = new portals::Session(
        portals::connect(), [this](const uint32_t *words, size_t count) { take(words, count); });
};

}  // namespace

cb_link cb_portal_link(unsigned seconds) {
    static Link *link = new Link;
    link->restart(seconds);
    return {link, Link::send, Link::receive};
}
