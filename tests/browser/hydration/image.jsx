// The markup that next/image writes in Next.js 16.5, with the addresses of its optimiser left out.

const FILL = { position: "absolute", height: "100%", width: "100%", left: 0, top: 0, right: 0, bottom: 0 };

export default function NextImage({ src, alt, fill, style, ...size }) {
  return (
    <img
      alt={alt}
      loading="lazy"
      {...size}
      decoding="async"
      data-nimg={fill ? "fill" : "1"}
      style={{ ...(fill && FILL), color: "transparent", ...style }}
      sizes={fill ? "100vw" : undefined}
      srcSet={fill ? `${src}?w=640 640w, ${src}?w=1080 1080w` : `${src}?w=384 1x, ${src}?w=640 2x`}
      src={`${src}?w=1080`}
    />
  );
}
