import { Component, type ReactNode } from "react";
import { Empty } from "../ui/Empty";

/** Keeps the navigation alive when a view throws. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <div role="alert">
        <Empty title="This view could not be shown">{error.message}</Empty>
      </div>
    );
  }
}
